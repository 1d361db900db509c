// All that the CPU knows: its seat's view, turned into ranks. A rank is the height of the pile that takes it, or `WILD`.
// This folder is the engine's `agents/` again, for two seats. The reasons for each rule and weight are given there.

import { fits, forces, isWild, RUN } from "../../rules/moves.js";

export const FULL = RUN.length;
export const WILD = FULL;
/** One of each rank. */
const CARDS = [...RUN, "K"].map((rank) => `${rank}S`);

/** The centre's heights and the hand are sorted. @typedef {{centre: number[], hand: number[], sides: number[][], stock: number}} Position */
/** `from` is a place, or just `hand`. @typedef {{from: string, rank: number, height: number}} Play */
/** @typedef {{rank: number, side: number}} Discard */
/** @typedef {ReturnType<typeof observe>} Observation */

/** @param {Card} card */
const rankOf = (card) => (isWild(card) ? WILD : RUN.indexOf(card[0]));

/** @param {number[]} ranks */
export const sorted = (ranks) => [...ranks].sort((a, b) => a - b);

/** @param {number[]} ranks @param {number} rank */
export const without = (ranks, rank) => ranks.filter((_, i) => i !== ranks.indexOf(rank));

/** @template T @param {T[]} items @param {(item: T) => number} worth */
export const sum = (items, worth) => items.reduce((total, item) => total + worth(item), 0);

/** The first of equals wins. @template T @param {T[]} items @param {(item: T) => number} worth */
export function best(items, worth) {
  const worths = items.map(worth);
  return items[worths.indexOf(Math.max(...worths))];
}

/** @param {View} view The mover's. */
export function observe({ rules, players, turn, turns, stock, centre: piles }) {
  const [ours, theirs] = [players[turn], players[1 - turn]].map(({ payoff, sides, hand_count: held }) => ({
    top: rankOf(payoff.top ?? ""),
    left: payoff.count,
    sides: sides.map((pile) => pile.map(rankOf)),
    held,
  }));
  const hand = (players[turn].hand ?? []).map(rankOf);
  const centre = piles.map((pile) => pile.length);
  const fitting = [...RUN].map((_, height) => CARDS.filter((card) => fits(rules, card, height)).map(rankOf));
  return {
    rules,
    /** The ranks that a centre pile of each height takes. */
    fitting,
    barred: [...fitting.keys()].filter((height) => !fitting[height].includes(WILD)),
    forced: CARDS.filter((card) => forces(rules, card)).map(rankOf),
    ours,
    theirs,
    stock,
    turns,
    /** @type {Position} */
    position: { centre: sorted(centre), hand: sorted(hand), sides: ours.sides, stock },
    /** @param {number} rank @param {number} height */
    fits: (rank, height) => fitting[height].includes(rank),
    /** @param {Play | Discard} step @returns {Move} */
    move: (step) => ({
      from: "side" in step || step.from === "hand" ? `hand:${hand.indexOf(step.rank)}` : step.from,
      to: "side" in step ? `side:${step.side}` : `centre:${centre.indexOf(step.height)}`,
    }),
  };
}

/** Each discard that leads somewhere else. @param {Position} position @returns {Discard[]} */
export function discards({ hand, sides }) {
  const piles = sides.map(String);
  return [...new Set(hand)].flatMap((rank) =>
    piles.flatMap((pile, side) => (piles.indexOf(pile) === side ? [{ rank, side }] : [])),
  );
}

/** @param {Position} position @param {Discard} discard @returns {Position} */
export const afterDiscard = (position, { rank, side }) => ({
  ...position,
  hand: without(position.hand, rank),
  sides: position.sides.map((pile, i) => (i === side ? [...pile, rank] : pile)),
});
