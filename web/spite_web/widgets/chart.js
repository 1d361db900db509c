// Each team's pay-off cards, turn by turn.

import { paysOff } from "../rules/moves.js";
import { cardsDealt, cardsLeft, ownTurns, teams } from "../rules/seats.js";
import { el, svg } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { ownLine, plotGround, plotLabel, scale } from "./plot.js";
import { colour, teamName } from "./sidebar.js";

/** The room for a letter at a line's end: enough in the widest fonts. */
const LETTER = 11;

/** @param {View} view The last one. @param {Api.GameEvent[]} events
 * @param {{marked?: number, height?: number}} options `marked` is a turn to draw a line at. */
export function chart(view, events, { marked, height = 138 } = {}) {
  // A racer's result has other figures above the chart, so the lines are named at their ends.
  const racer = Boolean(view.daily) && view.you !== null;
  const sides = teams(view);
  const colours = sides.map(([seat]) => colour(view, seat));
  const ends = sides.map((team) => `${teamName(view, team)} ${cardsLeft(view, team)}`);
  const margin = racer ? 9 + LETTER * Math.max(...ends.map(({ length }) => length)) : 16;
  const plot = { left: 26, right: 296 - margin, top: 8, bottom: height - 22 };
  const left = sides.map((team) => cardsDealt(view.rules, team));
  const payoff = Math.max(...left);
  const [x, y] = [scale(0, view.turns, plot.left, plot.right), scale(0, payoff, plot.bottom, plot.top)];

  const paths = left.map((cards) => `M${x(0)} ${y(cards)}`);
  let turn = 1;
  for (const event of events) {
    if (event.type === "discard") turn += 1;
    const side = sides.findIndex((team) => "seat" in event && team.includes(event.seat));
    if (paysOff(event)) paths[side] += `H${x(turn)}V${y(--left[side])}`;
  }

  const [near, far] = [0, 1];
  const [own, ...theirs] = paths.map((path) => `${path}H${plot.right}`);

  /** The two names keep clear of each other. */
  function endLabels() {
    const [upper, lower] = left[near] > left[far] ? [near, far] : [far, near];
    const low = Math.max(y(left[lower]), plot.top + 18);
    const heights = { [lower]: low, [upper]: Math.min(y(left[upper]), low - 16) };
    return [lower, upper].map((side) =>
      svg("text", { class: colours[side], x: plot.right + 9, y: heights[side] + 5 }, ends[side]),
    );
  }

  const picture = svg(
    "svg",
    { viewBox: `0 0 296 ${height}`, "aria-hidden": "true" },
    plotGround(
      plot,
      own,
      [0, Math.round(payoff / 2), payoff].map((cards) => [y(cards), String(cards)]),
    ),
    marked !== undefined && svg("path", { class: "marked", d: `M${x(marked)} ${plot.top - 6}V${plot.bottom + 4}` }),
    plotLabel(plot.left, height - 4, t("score.turn", { turns: 1 })),
    plotLabel(plot.right, height - 4, String(racer ? ownTurns(view) : view.turns), "middle"),
    theirs.map((d, i) => svg("path", { class: colours[i + 1], d })).reverse(),
    ownLine(own, plot.right, y(left[near])),
    racer && endLabels(),
  );
  const title = el("h3", "", t("result.chart"));
  if (racer) return [title, el("p", "unseen", `${ends[near]}, ${ends[far]}`), picture];
  const scores = sides.map((team, side) =>
    el("p", colours[side], el("b", "", String(cardsLeft(view, team))), el("span", "", teamName(view, team))),
  );
  return [title, el("div", sides.length > 2 ? "scores listed" : "scores", ...scores), picture];
}
