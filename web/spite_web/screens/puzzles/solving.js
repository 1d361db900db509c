// The way to the pay-off card. It is searched for here, so that a hint and the solution need no connection.

import { observe } from "../../offline/cpu/observation.js";
import { lines, paysOff } from "../../offline/cpu/search.js";
import { Line } from "../../rules/line.js";

/** One of the shortest, or none if there is no way from here. @param {View} view @returns {Move[]} */
export function solution(view) {
  const line = new Line(view);
  for (const play of lines(observe(view), Infinity).find(paysOff)?.plays ?? [])
    line.play(observe(line.view).move(play));
  return line.moves;
}

/** How many of a line's moves still left a way. @param {Line} line */
export function goodMoves({ start, moves }) {
  const spoils = (/** @type {number} */ i) => {
    const line = new Line(start, moves.slice(0, i + 1));
    return line.hasEnded ? !line.paysOff : !solution(line.view).length;
  };
  return [...moves.keys()].find(spoils) ?? moves.length;
}
