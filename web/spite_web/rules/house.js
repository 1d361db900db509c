// Changing house rules so that they can still be dealt. The server has told the presets and the limits.

import { boot, presetOf, tableOf, usualPacks } from "../platform/settings.js";

/** The rules that `tableOf` stands for, which have one control between them. */
export const TABLE_RULES = ["seats", "partners"];

/** @param {Rules} rules */
export const largestPayoff = ({ seats = 2, packs = usualPacks(seats), jokers = false }) =>
  boot.largest_payoffs[`${seats},${packs},${jokers}`];

/** With pay-off piles cut down to what the packs allow. @param {Rules} rules @returns {Rules} */
export const dealable = (rules) => ({ ...rules, payoff: Math.min(rules.payoff, largestPayoff(rules)) });

/** @param {Rules} rules @param {string} name */
export const presetFor = (rules, name) => boot.presets[tableOf(rules)][name];

/** The same preset at another table; or else the same switches, with the usual packs.
 * @param {Rules} rules @param {string} table */
export function atTable(rules, table) {
  const presets = boot.presets[table];
  const { seats, partners } = presets.classic;
  return (
    presets[presetOf(rules) ?? ""] ?? dealable({ ...rules, seats, partners, packs: undefined, head_start: undefined })
  );
}

/** Everyone keeps a pay-off card. @param {Rules} rules @param {(seat: number) => number | undefined} cardsOf @returns {Rules} */
export function withHeadStarts(rules, cardsOf) {
  const starts = Array.from({ length: rules.seats ?? 2 }, (_, seat) => Math.min(cardsOf(seat) ?? 0, rules.payoff - 1));
  return { ...rules, head_start: starts.some(Boolean) ? starts : undefined };
}
