// A rating, game by game.

import { el, svg } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";
import { ownLine, plotGround, plotLabel, scale } from "../../widgets/plot.js";

const PLOT = { left: 42, right: 288, top: 10, bottom: 88 };
const STEP = 50;

/** @param {string} title @param {Api.RatingAt[]} history Oldest first. */
export function trend(title, history) {
  if (!history.length) return undefined;
  const values = history.map(({ value }) => value);
  const low = Math.floor((Math.min(...values) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...values) + 1) / STEP) * STEP;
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
      [low, high].map((value) => [y(value), String(value)]),
    ),
    plotLabel(PLOT.left, 106, from),
    to !== from && plotLabel(PLOT.right, 106, to, "end"),
    ownLine(line, PLOT.right, y(values[last])),
  );
  return el(
    "section",
    "panel paper chart trend",
    el("div", "legend", el("h2", "", title), el("b", "", String(values[last]))),
    el("p", "unseen", t("rating.trend", { date: from, first: values[0], last: values[last] })),
    picture,
  );
}
