// The form for the house rules.

import { remember, STANDARD_RULES, settings } from "../../platform/settings.js";
import { segments } from "../../shell/frame.js";
import { field, openSheet, toggle } from "../../shell/sheet.js";
import { rankName } from "../../table/card.js";
import { button, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

export function askHouseRules() {
  const { rules } = settings;
  /** @param {Partial<Rules>} changes */
  const set = (changes) => remember({ rules: { ...settings.rules, ...changes } });
  /** @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => void} choose */
  const choice = (label, options, chosen, choose) => field(label, segments(label, options, chosen, choose));

  const sizes = Array.from({ length: 22 }, (_, i) => el("option", { selected: i + 5 === rules.payoff }, String(i + 5)));
  const payoff = el("select", { onchange: ({ target }) => set({ payoff: Number(target.value) }) }, ...sizes);
  const barred = ["A", "2", "7"].map((rank) =>
    toggle(t("house.barred", { ranks: rankName(rank) }), rules.wild_barred.includes(rank), (on) => {
      const others = settings.rules.wild_barred.filter((each) => each !== rank);
      set({ wild_barred: on ? [...others, rank] : others });
    }),
  );
  function reset() {
    set(STANDARD_RULES);
    dialog.close();
  }

  const dialog = openSheet(
    t("house.title"),
    el("p", "quiet", t("house.intro")),
    el("label", "row", t("house.payoff"), payoff),
    choice(
      t("house.centre"),
      [
        ["3", "3"],
        ["4", "4"],
      ],
      String(rules.centre_piles),
      (piles) => set({ centre_piles: Number(piles) }),
    ),
    el(
      "div",
      "",
      toggle(t("house.jokers"), rules.jokers, (jokers) => set({ jokers })),
      ...barred,
    ),
    choice(
      t("house.stock_out"),
      [
        ["draw", t("house.draw")],
        ["fewest", t("house.fewest")],
      ],
      rules.stock_out,
      (value) => set({ stock_out: value }),
    ),
    el(
      "div",
      "pair",
      button("raised", reset, t("house.reset")),
      button("gold", () => dialog.close(), t("house.done")),
    ),
  );
}
