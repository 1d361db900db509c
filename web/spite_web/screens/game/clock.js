// The turn clock. The server keeps it; this only shows what is left.

import { el } from "../../dom.js";
import { sound } from "../../table/sound.js";
import { t, timeText } from "../../words.js";
import { every } from "../navigation.js";

const HURRY_AT = 10;
const MISSES_TO_LOSE = 3;

/** @param {import("./game.js").GameScreen} screen @param {import("../../table/table.js").Table} table @returns {GamePart} */
export function attach(screen, table) {
  const digits = el("b");
  const element = el("span", { class: "pill clock", role: "timer", "aria-label": t("clock.label") }, el("i"), digits);
  let hurriedFor = 0;
  /** @param {View} view */
  const lastChance = ({ you, turn, missed }) => turn === you && missed[turn] === MISSES_TO_LOSE - 1;

  function tick() {
    const { view } = table;
    const { deadline, turn_seconds: whole } = view;
    if (!deadline || !whole) return;
    const left = Math.min(whole, Math.max(0, Math.ceil((deadline - screen.connection.now) / 1000)));
    if (digits.textContent !== timeText(left)) digits.textContent = timeText(left);
    element.style.setProperty("--left", `${(100 * left) / whole}%`);
    element.classList.toggle("urgent", left <= HURRY_AT || lastChance(view));
    if (left > HURRY_AT || view.turn !== view.you || hurriedFor === deadline) return;
    hurriedFor = deadline;
    table.announce(t("clock.hurry", { count: left }));
    sound("hurry");
  }
  every(250, screen.signal, tick);

  return {
    caption(view) {
      // Until your discard is answered, the deadline is still your own.
      const passing = screen.frame?.pending.length && view.turn !== view.you;
      if (!view.deadline || passing) return {};
      tick();
      const pill = { element, seat: view.turn };
      return lastChance(view) ? { pill, warning: [t("clock.last"), t("clock.last_short")] } : { pill };
    },
  };
}
