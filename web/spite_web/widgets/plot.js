// What the charts share: a line with the area under it, over a grid.

import { svg } from "../ui/dom.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** Gives the function that maps a value in the range to its place between two coordinates.
 * @param {number} low @param {number} high @param {number} from @param {number} to */
export const scale = (low, high, from, to) => (/** @type {number} */ value) =>
  from + ((to - from) * (value - low)) / (high - low || 1);

/** @param {number} x @param {number} y @param {string} words @param {"start" | "middle" | "end"} anchor */
export const plotLabel = (x, y, words, anchor = "start") => svg("text", { x, y, "text-anchor": anchor }, words);

/** @param {Box} box @param {string} line A path that ends at the right edge. @param {[number, string][]} levels Heights, and their labels. */
export const plotGround = ({ left, right, bottom }, line, levels) => [
  svg("path", { class: "area", d: `${line}V${bottom}H${left}z` }),
  levels.map(([y, words]) => [
    svg("path", { class: "grid", d: `M${left} ${y}H${right}` }),
    plotLabel(left - 7, y + 4, words, "end"),
  ]),
];

/** Your own line, and the dot at its end. @param {string} line @param {number} cx @param {number} cy */
export const ownLine = (line, cx, cy) => [svg("path", { class: "near", d: line }), svg("circle", { cx, cy, r: 4.5 })];
