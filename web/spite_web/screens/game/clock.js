// The turn clock. The server keeps it; this only shows what is left.

import { serverNow } from "../../connection/time.js";
import { boot } from "../../platform/settings.js";
import { last } from "../../platform/values.js";
import { isYourTurn } from "../../rules/seats.js";
import { can } from "../../shell/games.js";
import { every } from "../../shell/tasks.js";
import { rankSign } from "../../table/card.js";
import { sentence } from "../../table/narration.js";
import { sound } from "../../table/sound.js";
import { el } from "../../ui/dom.js";
import { patch } from "../../ui/render.js";
import { t, timeText } from "../../ui/words.js";

/** @import { GameScreen } from "./game.js" */

const HURRY_AT = 10;
const FIRST_MOVE_WARNING = 30;

/** @param {GameScreen} screen @returns {GameFeature} */
export function attach(screen) {
  const digits = el("b");
  const element = el("span", { class: "pill clock", role: "timer", "aria-label": t("clock.label") }, el("i"), digits);
  const { signal } = screen;
  let hurry = { deadline: 0, timer: 0 };
  signal.addEventListener("abort", () => clearTimeout(hurry.timer));

  /** Until your discard is answered, the clock that runs is still your own. */
  function onTheClock() {
    const { view } = screen;
    return screen.frame.pending.length ? { ...view, turn: view.you ?? view.turn } : view;
  }

  /** Your turn would be the last that the clock lets you miss. @param {View} view @returns {string[] | undefined} */
  function lastChance(view) {
    const { you, turn, missed, opponent } = view;
    if (turn !== you) return undefined;
    if (missed[turn] === boot.misses_to_lose - 1) return [t("clock.last"), t("clock.last_short")];
    const first =
      opponent === "anyone" &&
      can(view, "call_off") &&
      ownMoves().every(({ by }) => by) &&
      !screen.frame.pending.length;
    return first && secondsLeft() <= FIRST_MOVE_WARNING ? [t("clock.first"), t("clock.first_short")] : undefined;
  }

  const ownMoves = () =>
    screen.log.flat().flatMap((event) => ("card" in event && event.seat === screen.view.you ? event : []));
  const secondsLeft = () => Math.max(0, Math.ceil((Number(screen.view.deadline) - serverNow()) / 1000));

  /** The dial moves by itself, more often than the page is worth drawing. */
  function tick() {
    const view = onTheClock();
    const { deadline, turn_seconds: whole } = view;
    if (!deadline || !whole) return;
    const left = Math.min(whole, secondsLeft());
    patch(digits, leftText(left));
    element.style.setProperty("--left", `${(100 * left) / whole}%`);
    element.classList.toggle("urgent", left <= HURRY_AT || Boolean(lastChance(view)));
  }
  every(250, signal, tick);
  every(1000, signal);

  /** By a timer of its own, since a hidden tab does not tick, and that is where it matters most. @param {View} view */
  function planHurry(view) {
    const { deadline } = view;
    clearTimeout(hurry.timer);
    if (!deadline || !isYourTurn(view) || hurry.deadline === deadline) return;
    const warn = () => {
      hurry = { deadline, timer: 0 };
      screen.table.announce(t("clock.hurry", { count: secondsLeft() }));
      sound("hurry");
    };
    hurry.timer = setTimeout(warn, deadline - HURRY_AT * 1000 - serverNow());
  }

  /** What the clock did to your last turn, until you move again. @param {View} view */
  function missedTurn(view) {
    const own = last(ownMoves());
    if (own?.by !== "clock" || screen.frame.pending.length) return undefined;
    return [sentence(own, view), t(`story.clock_${own.type}`, { rank: rankSign(own.card[0]) })];
  }

  return {
    caption() {
      const view = onTheClock();
      planHurry(view);
      if (!view.deadline) return {};
      tick();
      const pill = { element, seat: view.turn };
      const warning = lastChance(view) ?? missedTurn(view);
      return warning ? { pill, warning } : { pill };
    },
  };
}

/** Seconds mean nothing in a turn of days. @param {number} seconds */
function leftText(seconds) {
  const hours = Math.ceil(seconds / 3600);
  if (hours > 48) return t("clock.days", { count: Math.round(hours / 24) });
  return hours > 1 ? t("clock.hours", { count: hours }) : timeText(seconds);
}
