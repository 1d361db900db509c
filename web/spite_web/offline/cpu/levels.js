// Version 1 of `easy`, `medium` and `hard`. A released version never changes, and a test holds these to the engine's.

import { last } from "../../platform/values.js";
import { hard } from "./hard.js";
import { best, discards, observe, sum, WILD } from "./observation.js";
import { isForced, lines, longer, paysOff, stakes, standing } from "./search.js";

/** @import { Position, Observation } from "./observation.js" */
/** @import { Line } from "./search.js" */

/** @param {OfflineLevel} level @param {View} view The mover's. */
export function choose(level, view) {
  const seen = observe(view);
  return seen.move({ easy, medium, hard }[level](seen));
}

/** @param {Observation} seen */
function easy(seen) {
  const steps = longer(seen, standing(seen));
  /** @param {Line} line */
  const spendsWild = ({ plays }) => Number(plays[0].rank === WILD);
  const options = steps.filter((line) => tempts(seen, line)).sort((a, b) => spendsWild(a) - spendsWild(b));
  if (!steps.some((line) => isForced(seen, line))) options.push(standing(seen));
  return best(options, (line) => stakes(seen, line)).plays[0] ?? tidiestDiscard(seen.position);
}

/** A wild card in the hand waits until there is another card to follow it. @param {Observation} seen @param {Line} line */
function tempts(seen, line) {
  const [{ from, rank, height }] = line.plays;
  if (rank !== WILD || from !== "hand" || !line.position.hand.length) return true;
  return longer(seen, line).some((next) => next.plays[1].height === height + 1 || paysOff(next));
}

const MEDIUM = { budget: 400, wildKept: 12, handCard: 4, sideCard: 1, newHand: 6, lowStock: 15, hurry: 14 };

/** @param {Observation} seen */
function medium(seen) {
  /** @param {Line} line */
  function worth(line) {
    const { plays, position } = line;
    const spent = sum(plays, ({ rank }) => (rank === WILD ? MEDIUM.wildKept : 0));
    if (paysOff(line)) return -spent - plays.length;
    const hurry = seen.stock < MEDIUM.lowStock ? MEDIUM.hurry : 0;
    const played = sum(plays, ({ from }) => hurry + (from === "hand" ? MEDIUM.handCard : MEDIUM.sideCard));
    return played - spent + (position.hand.length ? 0 : MEDIUM.newHand);
  }
  const { plays, position } = best(lines(seen, MEDIUM.budget), (line) => stakes(seen, line) + worth(line));
  return plays[0] ?? tidiestDiscard(position);
}

const UNTIDY = { newPile: 3, sameRank: 1, gap: 3, blocked: 16, wildBuried: 40, wildDiscarded: 60 };

/** Among equals the highest card goes. @param {Position} position */
const tidiestDiscard = (position) =>
  best(discards(position), ({ rank, side }) => {
    const cost = (rank === WILD ? UNTIDY.wildDiscarded : 0) + untidiness(rank, last(position.sides[side]));
    return rank - cost * (WILD + 1);
  });

/** @param {number} rank @param {number} [below] */
function untidiness(rank, below) {
  if (below === undefined) return UNTIDY.newPile;
  if (below === WILD) return UNTIDY.wildBuried;
  if (rank >= below) return rank > below ? UNTIDY.blocked : UNTIDY.sameRank;
  const skipped = below - rank - 1;
  return skipped && UNTIDY.gap + skipped;
}
