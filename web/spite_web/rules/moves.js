// All that the page knows of the rules: what fits, and what a move does to the cards in sight. Tested against the engine.

import { copy, last } from "../platform/values.js";

/** The ranks of a centre pile, in order: a pile of height h needs `RUN[h]`. */
export const RUN = "A23456789TJQ";

/** @param {Card} card */
export const isWild = (card) => !RUN.includes(card[0]);

/** Ace first, wild cards last. @param {Card} card */
export const rankOrder = (card) => `${RUN}KX`.indexOf(card[0]);

/** @param {Card[]} pile */
export const needs = (pile) => RUN[pile.length];

/** `side:2` is `["side", 2]`. @param {Place} place @returns {[string, number]} */
export function split(place) {
  const [kind, number] = place.split(":");
  return [kind, Number(number ?? 0)];
}

/** The seat at the bottom of the table. @param {Heading} view */
export const nearSeat = (view) => view.you ?? view.behind ?? 0;

/** The turns that the near seat has had, the one in hand too. @param {Heading} view */
export const ownTurns = (view) => Math.floor((view.turns + Number(view.turn === nearSeat(view))) / 2);

/** @param {View} view */
export const mayMove = (view) => !view.result && view.turn === view.you && view.players[view.turn].payoff.count > 0;

/** A side pile of either player. @param {View} view @param {Place} place */
export function sidePile(view, place) {
  const [kind, i] = split(place);
  return view.players[kind === "side" ? nearSeat(view) : 1 - nearSeat(view)].sides[i];
}

/** The card that the near seat would pick up from a place. @param {View} view @param {Place} place */
export function cardAt(view, place) {
  const [kind, i] = split(place);
  const { hand, payoff, sides } = view.players[nearSeat(view)];
  if (kind === "hand") return hand?.[i];
  if (kind === "side") return last(sides[i]);
  return (kind === "payoff" && payoff.top) || undefined;
}

/** The centre piles that the card at a place fits. @param {View} view @param {Place} place @returns {Place[]} */
export function targets(view, place) {
  const card = cardAt(view, place);
  if (!card) return [];
  const fits = (/** @type {string} */ rank) =>
    isWild(card) ? !view.rules.wild_barred.some((barred) => barred === rank) : card[0] === rank;
  return view.centre.flatMap((pile, i) => (fits(needs(pile)) ? [`centre:${i}`] : []));
}

/** @param {Move} move */
export const isDiscard = ({ from, to }) => from.startsWith("hand") && to.startsWith("side");

/**
 * The view after a move of yours, or null if it is not allowed. The cards that it turns up or draws are left out, and so
 * is the game's end: only the server can tell those.
 * @param {View} before @param {Move} move @returns {{view: View, events: Api.GameEvent[]} | null}
 */
export function foresee(before, move) {
  const { from, to } = move;
  const card = cardAt(before, from);
  if (!card || !mayMove(before) || !(isDiscard(move) || targets(before, from).includes(to))) return null;

  const view = copy(before);
  const seat = view.turn;
  const player = view.players[seat];
  const [source, i] = split(from);
  if (source === "payoff") player.payoff = { count: player.payoff.count - 1, top: null };
  if (source === "side") player.sides[i].pop();
  if (source === "hand") {
    player.hand?.splice(i, 1);
    player.hand_count -= 1;
  }

  const [, pile] = split(to);
  if (isDiscard(move)) {
    player.sides[pile].push(card);
    Object.assign(view, { turn: 1 - seat, turns: view.turns + 1, can_undo: false });
    return { view, events: [{ type: "discard", seat, card, from, to }] };
  }

  /** @type {Api.GameEvent[]} */
  const events = [{ type: "play", seat, card, from, to }];
  const finished = view.centre[pile].push(card) === RUN.length;
  view.can_undo = source !== "payoff" && !finished && player.hand_count > 0;
  if (finished && player.payoff.count > 0) {
    view.centre[pile] = [];
    view.stock += RUN.length;
    events.push({ type: "recycle", pile });
  }
  return { view, events };
}

/**
 * The view after your undo, and the place that the card returns to; or null if the events do not tell.
 * @param {View} before @param {Api.GameEvent[]} past The latest events, without a gap.
 * @returns {{view: View, events: Api.GameEvent[], at: Place} | null}
 */
export function foreseeUndo(before, past) {
  /** @type {Api.CardMoved[]} */
  let plays = [];
  for (const event of past) {
    if (event.type === "undo") plays.pop();
    else plays = event.type === "play" && event.from !== "payoff" ? [...plays, event] : [];
  }
  const undone = plays.pop();
  if (!undone || !before.can_undo) return null;

  const view = { ...copy(before), can_undo: plays.length > 0 };
  const player = view.players[undone.seat];
  const [source, i] = split(undone.from);
  view.centre[split(undone.to)[1]].pop();
  if (source === "side") player.sides[i].push(undone.card);
  else {
    player.hand?.splice(i, 0, undone.card);
    player.hand_count += 1;
  }
  return { view, events: [{ type: "undo", seat: undone.seat }], at: undone.from };
}
