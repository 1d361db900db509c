// Your chance to win, turn by turn, with the costliest turns numbered.

import { el, svg } from "../../ui/dom.js";
import { percentText, t } from "../../ui/words.js";
import { ownLine, plotGround, plotLabel, scale } from "../../widgets/plot.js";

const PLOT = { left: 48, right: 284, top: 10, bottom: 112 };
/** A marker's radius. */
const MARKER = 8.5;

/** @param {Review} review It has at least one chance. */
export function chanceChart({ chances, mistakes }) {
  const [first, last] = [chances[0], chances[chances.length - 1]];
  const [x, y] = [scale(first.turn, last.turn, PLOT.left, PLOT.right), scale(0, 100, PLOT.bottom, PLOT.top)];

  const line = `M${chances.map(({ turn, chance }) => [x(turn), y(chance)].join(" ")).join("L")}`;
  /** @type {{x: number, y: number}[]} */
  const taken = [];
  const markers = chances.map(({ turn, chance }) => {
    const number = mistakes.findIndex((mistake) => mistake.turn === turn) + 1;
    if (!number) return false;
    // In a long game the turns are close, so a marker steps aside from those before it, towards the middle.
    const at = { x: x(turn), y: y(chance) };
    while (taken.some((other) => Math.hypot(other.x - at.x, other.y - at.y) < 2 * MARKER)) at.y += chance > 50 ? 1 : -1;
    taken.push(at);
    const place = { class: "marker", transform: `translate(${at.x} ${at.y})` };
    return svg("g", place, svg("circle", { r: MARKER }), svg("text", { y: 4.5 }, String(number)));
  });
  const picture = svg(
    "svg",
    { viewBox: "-4 0 300 136", role: "img", "aria-label": course(chances) },
    plotGround(
      PLOT,
      line,
      [0, 50, 100].map((chance) => [y(chance), percentText(chance)]),
    ),
    plotLabel(PLOT.left, 133, t("score.turn", { turns: first.turn })),
    last !== first && plotLabel(PLOT.right, 133, String(last.turn), "middle"),
    ownLine(line, x(last.turn), y(last.chance)),
    markers,
  );
  return [el("h3", "", t("review.chart")), picture];
}

/** The chart in words. @param {Review["chances"]} chances */
function course(chances) {
  const ranked = [...chances].sort((a, b) => a.chance - b.chance);
  const [low, high] = [ranked[0], ranked[ranked.length - 1]];
  return t("review.course", {
    first: chances[0].chance,
    last: chances[chances.length - 1].chance,
    high: high.chance,
    high_turn: high.turn,
    low: low.chance,
    low_turn: low.turn,
  });
}
