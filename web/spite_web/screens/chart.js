// Both pay-off piles, turn by turn.

import { el, svg } from "../dom.js";
import { nearSeat } from "../table/rules.js";
import { t } from "../words.js";
import { who } from "./sidebar.js";

const PLOT = { left: 26, right: 280, top: 8, bottom: 116 };

/** @param {View} view @param {GameEvent[]} events */
export function chart(view, events) {
  const { payoff } = view.rules;
  /** @param {number} turn */
  const x = (turn) => PLOT.left + ((PLOT.right - PLOT.left) * turn) / view.turns;
  /** @param {number} cards */
  const y = (cards) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * cards) / payoff;

  const left = [payoff, payoff];
  const paths = left.map(() => `M${x(0)} ${y(payoff)}`);
  let turn = 1;
  for (const event of events) {
    if (event.type === "discard") turn += 1;
    if (event.type === "play" && event.from === "payoff") paths[event.seat] += `H${x(turn)}V${y(--left[event.seat])}`;
  }

  const [near, far] = [nearSeat(view), 1 - nearSeat(view)];
  const grid = [0, Math.round(payoff / 2), payoff].flatMap((cards) => [
    svg("path", { class: "grid", d: `M${PLOT.left} ${y(cards)}H${PLOT.right}` }),
    svg("text", { x: PLOT.left - 7, y: y(cards) + 4, "text-anchor": "end" }, String(cards)),
  ]);
  const picture = svg(
    "svg",
    { viewBox: "0 0 296 138", "aria-hidden": "true" },
    svg("path", { class: "area", d: `${paths[near]}H${PLOT.right}V${PLOT.bottom}H${PLOT.left}z` }),
    ...grid,
    svg("text", { x: PLOT.left, y: 134 }, t("score.turn", { turns: 1 })),
    svg("text", { x: PLOT.right, y: 134, "text-anchor": "middle" }, String(view.turns)),
    svg("path", { class: "far", d: `${paths[far]}H${PLOT.right}` }),
    svg("path", { class: "near", d: `${paths[near]}H${PLOT.right}` }),
    svg("circle", { cx: PLOT.right, cy: y(left[near]), r: 4.5 }),
  );
  /** @param {number} seat @param {string} kind */
  const score = (seat, kind) =>
    el("p", kind, el("b", "", String(view.players[seat].payoff.count)), el("span", "", who(view, seat)));
  return [el("h3", "", t("result.chart")), el("div", "scores", score(near, "near"), score(far, "far")), picture];
}
