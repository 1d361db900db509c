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

/** When a daily game stops being secret, unless it has. @param {View} view */
export const dailyOpens = ({ closes_at: closes = 0 }) => serverNow() < closes && momentText(closes);
