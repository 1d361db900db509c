// Both pay-off piles, turn by turn.

import { nearSeat, ownTurns } from "../rules/moves.js";
import { el, svg } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { who } from "./sidebar.js";

/** The room for a letter at a line's end: enough in the widest fonts. */
const LETTER = 11;

/** @param {View} view The last one. @param {Api.GameEvent[]} events @param {number} [marked] A turn to draw a line at. */
export function chart(view, events, marked) {
  // A racer's result has other figures above the chart, so the lines are named at their ends.
  const racer = Boolean(view.daily) && view.you !== null;
  const ends = view.players.map(({ payoff }, seat) => `${who(view, seat)} ${payoff.count}`);
  const margin = racer ? 9 + LETTER * Math.max(...ends.map(({ length }) => length)) : 16;
  const plot = { left: 26, right: 296 - margin, top: 8, bottom: 116 };
  const { payoff } = view.rules;
  /** @param {number} turn */
  const x = (turn) => plot.left + ((plot.right - plot.left) * turn) / view.turns;
  /** @param {number} cards */
  const y = (cards) => plot.bottom - ((plot.bottom - plot.top) * cards) / payoff;

  const left = [payoff, payoff];
  const paths = left.map(() => `M${x(0)} ${y(payoff)}`);
  let turn = 1;
  for (const event of events) {
    if (event.type === "discard") turn += 1;
    if (event.type === "play" && event.from === "payoff") paths[event.seat] += `H${x(turn)}V${y(--left[event.seat])}`;
  }

  const [near, far] = [nearSeat(view), 1 - nearSeat(view)];
  const grid = [0, Math.round(payoff / 2), payoff].flatMap((cards) => [
    svg("path", { class: "grid", d: `M${plot.left} ${y(cards)}H${plot.right}` }),
    svg("text", { x: plot.left - 7, y: y(cards) + 4, "text-anchor": "end" }, String(cards)),
  ]);
  const picture = svg(
    "svg",
    { viewBox: "0 0 296 138", "aria-hidden": "true" },
    svg("path", { class: "area", d: `${paths[near]}H${plot.right}V${plot.bottom}H${plot.left}z` }),
    ...grid,
    marked !== undefined && svg("path", { class: "marked", d: `M${x(marked)} ${plot.top - 6}V${plot.bottom + 4}` }),
    svg("text", { x: plot.left, y: 134 }, t("score.turn", { turns: 1 })),
    svg("text", { x: plot.right, y: 134, "text-anchor": "middle" }, String(racer ? ownTurns(view) : view.turns)),
    svg("path", { class: "far", d: `${paths[far]}H${plot.right}` }),
    svg("path", { class: "near", d: `${paths[near]}H${plot.right}` }),
    svg("circle", { cx: plot.right, cy: y(left[near]), r: 4.5 }),
  );
  const title = el("h3", "", t("result.chart"));
  if (racer) {
    const [upper, lower] = left[near] > left[far] ? [near, far] : [far, near];
    const low = Math.max(y(left[lower]), plot.top + 18);
    for (const [seat, at] of [
      [lower, low],
      [upper, Math.min(y(left[upper]), low - 16)],
    ]) {
      const place = { class: seat === near ? "near" : "far", x: plot.right + 9, y: at + 5 };
      picture.append(svg("text", place, ends[seat]));
    }
    return [title, el("p", "unseen", `${ends[near]}, ${ends[far]}`), picture];
  }
  /** @param {number} seat @param {string} kind */
  const score = (seat, kind) =>
    el("p", kind, el("b", "", String(view.players[seat].payoff.count)), el("span", "", who(view, seat)));
  return [title, el("div", "scores", score(near, "near"), score(far, "far")), picture];
}
