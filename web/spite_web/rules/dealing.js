// The shuffle and the deal. Tested against the engine.

import { usualPacks } from "../platform/settings.js";
import { hex } from "../platform/values.js";
import { HAND_SIZE, RUN, rankOrder } from "./moves.js";
import { cardsDealt } from "./seats.js";

/** In hex. @param {string} text */
export async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return hex(new Uint8Array(digest));
}

/** @param {Card[]} cards @param {string} seed @param {string} label */
export async function shuffle(cards, seed, label) {
  /** @type {Record<Card, number>} */
  const copies = {};
  const keyed = cards.map(async (card) => {
    copies[card] = (copies[card] ?? -1) + 1;
    return [await sha256(`${seed}:${label}:${card}:${copies[card]}`), card];
  });
  return (await Promise.all(keyed)).sort(([a], [b]) => (a < b ? -1 : 1)).map(([, card]) => card);
}

const MOST_TIES = 100;

/** @param {string} seed @param {Rules} rules */
export async function dealCards(seed, rules) {
  const { jokers, seats = 2, packs = usualPacks(seats) } = rules;
  const pack = [...`${RUN}K`].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
  if (jokers) pack.push("XX", "XX");
  const stock = await shuffle(Array(packs).fill(pack).flat(), seed, "deal");
  let payoffs = Array.from({ length: seats }, (_, seat) => stock.splice(0, cardsDealt(rules, [seat])));
  const hands = payoffs.map(() => stock.splice(0, HAND_SIZE));
  for (let tie = 1; ; tie++) {
    const tops = payoffs.map((pile) => rankOrder(pile[pile.length - 1]));
    const leads = tops.map((top) => top === Math.max(...tops));
    const turn = leads.indexOf(true);
    if (turn === leads.lastIndexOf(true) || tie > MOST_TIES) return { payoffs, hands, stock, turn };
    payoffs = await Promise.all(
      payoffs.map((pile, seat) => (leads[seat] ? shuffle(pile, seed, `tie:${tie}:${seat}`) : pile)),
    );
  }
}
