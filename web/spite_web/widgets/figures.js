// Small pieces that the boards, the results and one's own page share.

import { serverNow } from "../connection/time.js";
import { el, icon } from "../ui/dom.js";
import { momentText, t } from "../ui/words.js";

/** A large number over its meaning. @param {Child} label @param {...Child} value */
export const figure = (label, ...value) => el("p", "figure", el("b", "", ...value), el("span", "", label));

/** @param {string} label @param {number} count */
export const streakFigure = (label, count) => figure(label, icon("flame"), t("streak.days", { count }));

/** @param {number} change */
export const ratingChange = (change) =>
  el("span", `change ${change < 0 ? "down" : "up"}`, `${change < 0 ? "−" : "+"}${Math.abs(change)}`);

/** When a day's games stop being secret, unless they have. @param {string} date */
export function dailyOpens(date) {
  const closes = Date.parse(date) + 26 * 3_600_000;
  return serverNow() < closes && momentText(closes);
}
