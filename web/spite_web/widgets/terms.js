// The terms of a room's games: seats, house rules and pace.

import { presetOf, tableOf } from "../platform/settings.js";
import { segments, titledField } from "../ui/controls.js";
import { t } from "../ui/words.js";

const DAY = 86_400;
const PACES = [null, 60, 3 * DAY];

/** @param {number | null} seconds @param {string} key Of the time alone, or of the time for each turn. */
function paceText(seconds, key = "pace.time") {
  if (!seconds) return t("pace.none");
  const [unit, size] = seconds >= DAY ? ["days", DAY] : seconds >= 3600 ? ["hours", 3600] : ["seconds", 1];
  return t(key, { unit, count: Math.round(seconds / size) });
}

/** A row of numbers to choose from. One that was set by other means is offered too.
 * @template {number | null} N @param {string} label @param {string} note @param {N[]} usual @param {N} chosen
 * @param {(each: N) => string} text @param {(each: N) => unknown} choose */
export function numberRow(label, note, usual, chosen, text, choose) {
  return titledField(label, note, segments(label, [...new Set([...usual, chosen])], chosen, text, choose), "amounts");
}

/** @param {number | null} seconds @param {(seconds: number | null) => unknown} choose */
export const paceRow = (seconds, choose) =>
  numberRow(t("pace.title"), t("pace.note"), PACES, seconds, paceText, choose);

/** In one line. @param {{rules: Rules, turn_seconds: number | null}} terms */
export function termsText({ rules, turn_seconds: seconds }) {
  const preset = presetOf(rules);
  return [
    preset ? t(`preset.${preset}`) : t("house.own"),
    t("house.players", { count: tableOf(rules) }),
    paceText(seconds, "pace.each"),
  ].join(" · ");
}
