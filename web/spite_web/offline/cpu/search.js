// The search of one turn, and what it is worth to end the game in it.

import { last } from "../../platform/values.js";
import { LAST_TURN } from "../../rules/game.js";
import { HAND_SIZE, stockOutWinner } from "../../rules/moves.js";
import { FULL, sorted, without } from "./observation.js";

/** @import { Play, Position, Observation } from "./observation.js" */
/** Some plays to the centre, and where they lead. @typedef {{position: Position, plays: Play[]}} Line */

const CLIMB_BUDGET = 3000;
const [WIN, PAY_OFF, DRAW] = [1_000_000, 100_000, -10_000];

/** @param {Line} line */
export const paysOff = ({ plays }) => last(plays)?.from === "payoff";

/** The line in which nothing is played. @param {Observation} seen @returns {Line} */
export const standing = ({ position }) => ({ position, plays: [] });

/** Whether a line's last card barred a discard. @param {Observation} seen @param {Line} line */
export const isForced = (seen, { plays }) => seen.forced.includes(plays[plays.length - 1].rank);

/** Each line that is one play longer. @param {Observation} seen @param {Line} line */
export function longer(seen, { position: { centre, hand, sides, stock }, plays }) {
  /** @type {Line[]} */
  const found = [];
  for (const height of new Set(centre)) {
    const raised = {
      centre: sorted([...without(centre, height), (height + 1) % FULL]),
      hand,
      sides,
      stock: height + 1 === FULL ? stock + FULL : stock,
    };
    /** @param {string} from @param {number} rank @param {Partial<Position>} [rest] */
    const add = (from, rank, rest) =>
      found.push({ position: { ...raised, ...rest }, plays: [...plays, { from, rank, height }] });
    if (seen.fits(seen.ours.top, height)) add("payoff", seen.ours.top);
    for (const rank of seen.fitting[height]) {
      if (hand.includes(rank)) add("hand", rank, { hand: without(hand, rank) });
    }
    for (const [i, pile] of sides.entries()) {
      const top = pile[pile.length - 1];
      if (seen.fits(top, height))
        add(`side:${i}`, top, { sides: sides.map((each) => (each === pile ? pile.slice(0, -1) : each)) });
    }
  }
  return found;
}

/** A line to each of the nearest `budget` positions, shortest first. @param {Observation} seen @param {number} budget */
export function lines(seen, budget) {
  const { found, cutShort } = explore(seen, budget, false);
  if (!cutShort || found.some(paysOff)) return found;
  return [...found, ...explore(seen, CLIMB_BUDGET, true).found.filter(paysOff)];
}

/** Within one search a side pile only shrinks, so its height tells its cards. @param {Position} position */
const keyOf = ({ centre, hand, sides, stock }) => `${centre} ${hand} ${sides.map((pile) => pile.length)} ${stock}`;

/** @param {Observation} seen @param {number} budget @param {boolean} onePile */
function explore(seen, budget, onePile) {
  const waiting = [standing(seen)];
  const reached = new Set([keyOf(seen.position)]);
  const found = [];
  for (const line of waiting) {
    const steps = line.position.hand.length ? longer(seen, line) : [];
    if (steps.some(paysOff)) {
      found.push(...steps.filter(paysOff));
      continue;
    }
    if (!steps.some((step) => isForced(seen, step))) found.push(line);
    const latest = last(line.plays);
    for (const step of steps) {
      const strays = onePile && latest && last(step.plays)?.height !== (latest.height + 1) % FULL;
      const inBudget = reached.size < budget || (!found.length && isForced(seen, step));
      if (strays || !inBudget || reached.has(keyOf(step.position))) continue;
      reached.add(keyOf(step.position));
      waiting.push(step);
    }
  }
  return { found, cutShort: reached.size >= budget };
}

/** The worth of a line's win, pay-off card or running out of the stock. @param {Observation} seen @param {Line} line */
export function stakes(seen, line) {
  if (paysOff(line)) return seen.ours.left === 1 ? WIN : PAY_OFF;
  const { hand, stock } = line.position;
  const runsOut = hand.length ? stock < HAND_SIZE - seen.theirs.held || seen.turns === LAST_TURN : stock < HAND_SIZE;
  return runsOut ? stockOutWorth(seen) : 0;
}

/** @param {Observation} seen */
export function stockOutWorth({ rules, ours, theirs }) {
  const winner = stockOutWinner(rules, [ours.left, theirs.left]);
  return winner === null ? DRAW : [WIN, -WIN][winner];
}
