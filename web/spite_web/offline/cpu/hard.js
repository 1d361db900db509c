// `hard` weighs what each line leaves behind: its own cards, and both ways to a pay-off card.

import { last } from "../../platform/values.js";
import { afterDiscard, best, discards, FULL, sum, WILD } from "./observation.js";
import { lines, paysOff, stakes, stockOutWorth } from "./search.js";

/** @import { Position, Observation } from "./observation.js" */
/** @import { Line } from "./search.js" */

const [BUDGET, SHORTLIST] = [300, 6];
/** By how many cards are lacking for the pay-off card: one's own, and the opponent's. */
const PROSPECT = [48, 33, 17, 4];
const DANGER = [-230, -105, -50, -20];
const [RANK_READY, LAST_STEP_READY, LAST_STEPS, STEP] = [9, 10, 3, -35];
const [BLOCKER_READY, SIDE_CARD_FREED, DANGER_DIVISOR] = [9, -8, 3];
const [WILD_IN_HAND, WILD_ON_SIDE, WILD_BURIED] = [64, 62, -56];
const [ON_EMPTY, ON_SAME, ON_NEXT, ON_HIGHER, ON_LOWER] = [5, 7, 9, 3, -5];
const [CARD_HELD, RANK_REPEATED, NEW_HAND] = [-20, -20, 90];
const [LOW_STOCK, HURRY, CARD_RETURNED] = [14, 20, 3];

/** @param {Observation} seen */
export function hard(seen) {
  const cards = cardsScorer(seen);
  const plays = playsScorer(seen);
  /** As if no discard had to follow. @param {Line} line */
  const roughly = (line) => plays(line) + cards(line.position, paysOff(line));
  /** @param {Position} position */
  const bestDiscard = (position) => best(discards(position), (way) => cards(afterDiscard(position, way)));
  const shortlist = lines(seen, BUDGET)
    .map((line) => ({ line, rough: roughly(line) }))
    .sort((a, b) => b.rough - a.rough)
    .slice(0, SHORTLIST);
  const { line } = best(shortlist, ({ line, rough }) =>
    paysOff(line) || !line.position.hand.length
      ? rough
      : plays(line) + cards(afterDiscard(line.position, bestDiscard(line.position))),
  );
  return line.plays[0] ?? bestDiscard(line.position);
}

/** Gives the worth of a hand and side piles. @param {Observation} seen */
function cardsScorer(seen) {
  const { ours, theirs, barred } = seen;
  const ways = byHeight((height) => climb(seen, height, ours.top));
  /** @param {number} rank */
  const isLastStep = (rank) => ours.top !== WILD && (ours.top - rank - 1 + FULL) % FULL < LAST_STEPS;
  return (/** @type {Position} */ { centre, hand, sides }, paidOff = false) => {
    const ready = [...hand, ...topsOf(sides)];
    const ranks = [...new Set(ready)].filter((rank) => rank !== WILD);
    const worth = handWorth(hand) + sum(sides, sideWorth) + RANK_READY * ranks.length;
    if (paidOff) return worth;
    const wilds = ready.filter((rank) => rank === WILD).length;
    const lacks = centre.map((height) => {
      const gap = ways[height].filter((rank) => !ranks.includes(rank));
      return Math.max(gap.length - wilds, gap.filter((rank) => barred.includes(rank)).length);
    });
    const held = LAST_STEP_READY * ranks.filter(isLastStep).length + (ranks.includes(theirs.top) ? BLOCKER_READY : 0);
    return worth + held + (PROSPECT[Math.min(...lacks)] ?? 0);
  };
}

/** Gives the worth of a line's plays, and of the centre that they leave. @param {Observation} seen */
function playsScorer(seen) {
  const hurries = seen.stock < LOW_STOCK && stockOutWorth(seen) < 0;
  const theirTops = [...new Set(topsOf(seen.theirs.sides))];
  const dangers = byHeight((height) => DANGER[opponentLacks(seen, height)] ?? 0);
  return (/** @type {Line} */ line) => {
    const { centre, hand, stock } = line.position;
    const danger = Math.min(...centre.map((height) => dangers[height]));
    if (paysOff(line)) return stakes(seen, line) + STEP * line.plays.length + Math.floor(danger / DANGER_DIVISOR);
    const haste = hurries ? HURRY * line.plays.length + CARD_RETURNED * (stock - seen.stock) : 0;
    const freed = SIDE_CARD_FREED * theirTops.filter((top) => centre.includes(top)).length;
    return stakes(seen, line) + haste + freed + danger + (hand.length ? 0 : NEW_HAND);
  };
}

/** @template T @param {(height: number) => T} of */
const byHeight = (of) => Array.from({ length: FULL }, (_, height) => of(height));

/** @param {number[][]} sides */
const topsOf = (sides) => sides.flatMap((pile) => pile.slice(-1));

/** The ranks that a pile takes before that pay-off card fits it. @param {Observation} seen @param {number} height @param {number} top */
function climb(seen, height, top) {
  const ranks = [];
  for (let rank = height; !seen.fits(top, rank); rank = (rank + 1) % FULL) ranks.push(rank);
  return ranks;
}

/** The cards that their hand must hold for this pile, once their side piles have given what they can.
 * @param {Observation} seen @param {number} height */
function opponentLacks(seen, height) {
  // Of two piles that could give a card, the engine takes the later.
  const sides = seen.theirs.sides.map((pile) => [...pile]).reverse();
  return sum(climb(seen, height, seen.theirs.top), (rank) => {
    const giver =
      sides.find((pile) => last(pile) === rank) ?? sides.find((pile) => seen.fits(pile[pile.length - 1], rank));
    giver?.pop();
    return giver ? 0 : 1;
  });
}

/** @param {number[]} hand */
function handWorth(hand) {
  const plain = hand.filter((rank) => rank !== WILD);
  const repeated = plain.length - new Set(plain).size;
  return WILD_IN_HAND * (hand.length - plain.length) + CARD_HELD * plain.length + RANK_REPEATED * repeated;
}

/** @param {number[]} pile */
const sideWorth = (pile) => pile.reduce((worth, rank, i) => worth + stacked(rank, pile[i - 1]), 0);

/** @param {number} rank @param {number} [below] */
function stacked(rank, below) {
  if (rank === WILD) return WILD_ON_SIDE;
  if (below === undefined) return ON_EMPTY;
  if (below === WILD) return WILD_BURIED;
  return below < rank ? ON_LOWER : ([ON_SAME, ON_NEXT][below - rank] ?? ON_HIGHER);
}
