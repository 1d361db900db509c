// A whole game, hidden cards and all. A move is `foresee`, and then what that leaves out. Tested against the engine.

import { last } from "../platform/values.js";
import { dealCards, shuffle } from "./dealing.js";
import { fewest, foresee, HAND_SIZE, mayMove, ownerOf, split, stockOutWinner } from "./moves.js";
import { cardsLeft, teams } from "./seats.js";

export const LAST_TURN = 500;

/**
 * Never changed: a move makes a new one.
 * @typedef {object} Game
 * @property {string} seed
 * @property {View} open The mover's view, but with every hand in it, and nothing of who sits where.
 * @property {Card[][]} payoffs As they were dealt.
 * @property {Card[]} stock
 * @property {number} recycles How many centre piles have been finished: it labels the next shuffle.
 * @property {Game} [undone] What an undo would bring back.
 */
/** @typedef {{game: Game, events: Api.GameEvent[]}} Step */

/** @param {string} seed @param {Rules} rules @returns {Promise<Game>} */
export async function deal(seed, rules) {
  const { payoffs, hands, stock, turn } = await dealCards(seed, rules);
  /** @param {number} length @returns {Card[][]} */
  const empty = (length) => Array.from({ length }, () => []);
  const players = hands.map((hand, seat) => ({
    payoff: { count: payoffs[seat].length, top: last(payoffs[seat]) },
    hand,
    hand_count: HAND_SIZE,
    sides: empty(4),
  }));
  const centre = empty(rules.centre_piles);
  const open = {
    rules,
    you: turn,
    turn,
    turns: 1,
    stock: stock.length,
    can_undo: false,
    centre,
    players,
    result: null,
  };
  return { seed, open: /** @type {View} */ (open), payoffs, stock, recycles: 0 };
}

/** What one seat may see. @param {Game} game @param {number} you @returns {View} */
export const viewOf = ({ open }, you) => ({
  ...open,
  you,
  can_undo: open.can_undo && you === open.turn,
  players: open.players.map((player, seat) => (seat === you ? player : { ...player, hand: null })),
});

/** The mover's move, or null if it is not allowed. @param {Game} before @param {Move} move @returns {Promise<Step | null>} */
export async function play(before, move) {
  const outcome = foresee(before.open, move);
  if (!outcome) return null;
  const { view: open, events } = outcome;
  const moved = /** @type {Api.CardMoved} */ (events[0]);
  const game = { ...before, open, undone: open.can_undo ? before : undefined };
  const owner = ownerOf(open, moved);
  const { payoff } = open.players[owner];
  payoff.top = game.payoffs[owner][payoff.count - 1] ?? null;
  if (events.some(({ type }) => type === "recycle")) {
    const returned = [...game.stock, ...before.open.centre[split(move.to)[1]], moved.card];
    game.stock = await shuffle(returned, game.seed, `recycle:${++game.recycles}`);
  }

  open.you = open.turn;
  const mover = open.players[open.turn];
  const count = moved.type === "discard" || !mover.hand_count ? HAND_SIZE - mover.hand_count : 0;
  if (!mayMove(open)) open.result = { winner: fewest(teamsCards(open)), reason: "payoff" };
  else if (count > game.stock.length || open.turns > LAST_TURN)
    open.result = { winner: stockOutWinner(open.rules, teamsCards(open)), reason: "stock" };
  else if (count) {
    mover.hand?.push(...game.stock.slice(-count).reverse());
    mover.hand_count = HAND_SIZE;
    game.stock = game.stock.slice(0, -count);
    open.stock -= count;
    events.push({ type: "draw", seat: open.turn, count });
  }
  return { game, events };
}

/** @param {Game} game @returns {Step | null} */
export const undo = ({ undone, open }) =>
  undone ? { game: undone, events: [{ type: "undo", seat: open.turn }] } : null;

/** At a table of two. @param {Game} game @param {number} seat @returns {Step} */
export const resign = (game, seat) => ({
  game: {
    ...game,
    open: { ...game.open, can_undo: false, result: { winner: 1 - seat, reason: "resign" } },
    undone: undefined,
  },
  events: [],
});

/** The pay-off cards of each team, in the order of their first seats, so that a team's number is that seat's.
 * @param {View} view */
const teamsCards = (view) => teams({ ...view, you: 0 }).map((team) => cardsLeft(view, team));

/**
 * Whether the seed and the moves give every card that was dealt, turned up or drawn.
 * @param {string} seed @param {View[]} views Before each move and after the last, with open hands. @param {Api.GameEvent[][]} log
 */
export async function followsSeed(seed, views, log) {
  /** @param {View} view */
  const cards = ({ players }) => JSON.stringify(players.map(({ hand, payoff }) => [hand, payoff.top]));
  /** @type {Game | undefined} */
  let game = await deal(seed, views[0].rules);
  for (const [i, view] of views.entries()) {
    if (!game || cards(game.open) !== cards(view)) return false;
    if (log[i]) game = (await play(game, /** @type {Api.CardMoved} */ (log[i][0])))?.game;
  }
  return true;
}
