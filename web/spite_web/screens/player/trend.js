// A rating, game by game.

import { el, svg } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";

const PLOT = { left: 40, right: 288, top: 10, bottom: 88 };
const STEP = 50;

/** @param {string} title @param {Api.RatingAt[]} history Oldest first. */
export function trend(title, history) {
  if (!history.length) return undefined;
  const values = history.map(({ value }) => value);
  const low = Math.floor((Math.min(...values) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...values) + 1) / STEP) * STEP;
  const last = history.length - 1;
  /** @param {number} game */
  const x = (game) => PLOT.left + ((PLOT.right - PLOT.left) * game) / last;
  /** @param {number} value */
  const y = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);

  const line = `M${values.map((value, game) => [x(game), y(value)].join(" ")).join("L")}`;
  const [from, to] = [history[0], history[last]].map(({ at }) => dateText(at));
  const picture = svg(
    "svg",
    { viewBox: "0 0 296 110", "aria-hidden": "true" },
    svg("path", { class: "area", d: `${line}V${PLOT.bottom}H${PLOT.left}z` }),
    ...[low, high].flatMap((value) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(value)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 5, y: y(value) + 4, "text-anchor": "end" }, String(value)),
    ]),
    svg("text", { x: PLOT.left, y: 106 }, from),
    to !== from && svg("text", { x: PLOT.right, y: 106, "text-anchor": "end" }, to),
    svg("path", { class: "near", d: line }),
    svg("circle", { cx: PLOT.right, cy: y(values[last]), r: 4.5 }),
  );
  return el(
    "section",
    "panel paper chart trend",
    el("div", "legend", el("h2", "", title), el("b", "", String(values[last]))),
    el("p", "unseen", t("rating.trend", { date: from, first: values[0], last: values[last] })),
    picture,
  );
}
