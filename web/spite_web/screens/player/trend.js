// A rating or another figure, game by game.

import { el, svg } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";
import { ownLine, plotGround, plotLabel, scale } from "../../widgets/plot.js";

const PLOT = { left: 42, right: 288, top: 10, bottom: 88 };

/** @param {string} title @param {Api.RatingAt[]} history Oldest first.
 * @param {{text?: (value: number) => string, step?: number, note?: string}} options The grid is at multiples of `step`. */
export function trend(title, history, { text = String, step = 50, note } = {}) {
  if (!history.length) return undefined;
  const values = history.map(({ value }) => value);
  const low = Math.max(0, Math.floor((Math.min(...values) - 1) / step) * step);
  const high = Math.ceil((Math.max(...values) + 1) / step) * step;
  const last = history.length - 1;
  const [x, y] = [scale(0, last, PLOT.left, PLOT.right), scale(low, high, PLOT.bottom, PLOT.top)];

  const line = `M${values.map((value, game) => [x(game), y(value)].join(" ")).join("L")}`;
  const [from, to] = [history[0], history[last]].map(({ at }) => dateText(at));
  const picture = svg(
    "svg",
    { viewBox: "0 0 296 110", "aria-hidden": "true" },
    plotGround(
      PLOT,
      line,
      [low, high].map((value) => [y(value), text(value)]),
    ),
    plotLabel(PLOT.left, 106, from),
    to !== from && plotLabel(PLOT.right, 106, to, "end"),
    ownLine(line, PLOT.right, y(values[last])),
  );
  return el(
    "section",
    "panel paper chart trend",
    el("div", "legend", el("h2", "", title), el("b", "", text(values[last]))),
    last > 0 && el("p", "unseen", t("rating.trend", { date: from, first: text(values[0]), last: text(values[last]) })),
    picture,
    note && el("p", "note quiet", note),
  );
}
