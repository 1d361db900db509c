// Your chance to win, turn by turn, with the costliest turns numbered.

import { el, svg } from "../../ui/dom.js";
import { percentText, t } from "../../ui/words.js";

const PLOT = { left: 48, right: 284, top: 10, bottom: 112 };
/** A marker's radius. */
const MARKER = 8.5;

/** @param {Review} review It has at least one chance. */
export function chanceChart({ chances, mistakes }) {
  const [first, last] = [chances[0], chances[chances.length - 1]];
  /** @param {number} turn */
  const x = (turn) => PLOT.left + ((PLOT.right - PLOT.left) * (turn - first.turn)) / (last.turn - first.turn || 1);
  /** @param {number} chance */
  const y = (chance) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * chance) / 100;

  const line = `M${chances.map(({ turn, chance }) => [x(turn), y(chance)].join(" ")).join("L")}`;
  const grid = [0, 50, 100].flatMap((chance) => [
    svg("path", { class: "grid", d: `M${PLOT.left} ${y(chance)}H${PLOT.right}` }),
    svg("text", { x: PLOT.left - 9, y: y(chance) + 4, "text-anchor": "end" }, percentText(chance)),
  ]);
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
    svg("path", { class: "area", d: `${line}V${PLOT.bottom}H${PLOT.left}z` }),
    ...grid,
    svg("text", { x: PLOT.left, y: 133 }, t("score.turn", { turns: first.turn })),
    last !== first && svg("text", { x: PLOT.right, y: 133, "text-anchor": "middle" }, String(last.turn)),
    svg("path", { class: "near", d: line }),
    svg("circle", { cx: x(last.turn), cy: y(last.chance), r: 4.5 }),
    ...markers,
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
