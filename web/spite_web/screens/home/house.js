// The house rules: choosing them, and telling of them.

import { button, el } from "../../dom.js";
import { remember, STANDARD_RULES, settings } from "../../settings.js";
import { rankName } from "../../table/card.js";
import { listOf, t } from "../../words.js";
import { segments } from "../frame.js";
import { field, openSheet, toggle } from "../sheet.js";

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

/** How a game differs from the standard one, if it does. @param {View} view */
export function houseRulesOf({ rules, seeded }) {
  const lines = [
    rules.payoff !== STANDARD_RULES.payoff && `${t("house.payoff")}: ${rules.payoff}`,
    rules.centre_piles !== STANDARD_RULES.centre_piles && `${t("house.centre")}: ${rules.centre_piles}`,
    rules.jokers && t("house.jokers"),
    rules.wild_barred.length > 0 && t("house.barred", { ranks: listOf(rules.wild_barred.map(rankName)) }),
    rules.stock_out === "fewest" && `${t("house.stock_out")}: ${t("house.fewest")}`,
    seeded && t("house.seeded"),
  ].filter(Boolean);
  const list = el("ul", "", ...lines.map((line) => el("li", "", line)));
  return lines.length > 0 && el("div", "house", el("b", "", t("house.title")), list);
}
