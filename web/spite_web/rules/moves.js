// What fits, and what a move does to the cards in sight. Tested against the engine.

import { copy, last } from "../platform/values.js";
import { around, cardsLeft, isYourTurn, partnerOf, teams } from "./seats.js";

/** The ranks of a centre pile, in order: a pile of height h needs `RUN[h]`. */
export const RUN = "A23456789TJQ";
export const HAND_SIZE = 5;

/** @param {Card} card */
export const isWild = (card) => !RUN.includes(card[0]);

/** Ace first, wild cards last. @param {Card} card */
export const rankOrder = (card) => `${RUN}KX`.indexOf(card[0]);

/** @param {Card[]} pile */
export const needs = (pile) => RUN[pile.length];

// What the house rules do to play, as the engine's `Rules` has it. The table, a game on the device and its CPU all ask here.

/** Whether the card may go on a centre pile of this height. @param {Rules} rules @param {Card} card @param {number} height */
export const fits = (rules, card, height) =>
  isWild(card) ? !rules.wild_barred.some((rank) => rank === RUN[height]) : card[0] === RUN[height];

/** Whether the mover may not discard while this card of their own fits. @param {Rules} rules @param {Card} card */
export const forces = (rules, card) => Boolean(rules.forced?.some((rank) => rank === card[0]));

/** The one team with the fewest pay-off cards, or null if the lead is shared. @param {number[]} cardsLeft By team. */
export function fewest(cardsLeft) {
  const least = Math.min(...cardsLeft);
  return cardsLeft.indexOf(least) === cardsLeft.lastIndexOf(least) ? cardsLeft.indexOf(least) : null;
}

/** The team that wins when the stock runs out, or null for a draw. @param {Rules} rules @param {number[]} cardsLeft By team. */
export const stockOutWinner = (rules, cardsLeft) => (rules.stock_out === "fewest" ? fewest(cardsLeft) : null);

/** `side:2` is `["side", 2]`. @param {Place} place @returns {[string, number]} */
export function split(place) {
  const [kind, number] = place.split(":");
  return [kind, Number(number ?? 0)];
}

const PARTNERS = "partner_";

/** What the names of a seat's places begin with. A partner's are named as in a move. @param {View} view @param {number} seat */
export function prefixOf(view, seat) {
  const after = around(view).indexOf(seat);
  if (seat === teams(view)[0][1]) return PARTNERS;
  return after > 1 ? `their${after}-` : after ? "their-" : "";
}

/** Whose a place is, and whether the near seat may play from it. @param {View} view @param {Place} place */
export function locate(view, place) {
  const seat = /** @type {number} */ (last(around(view).filter((each) => place.startsWith(prefixOf(view, each)))));
  const prefix = prefixOf(view, seat);
  const [kind, i] = split(place.slice(prefix.length));
  return { seat, kind, i, inReach: !prefix || (prefix === PARTNERS && kind !== "hand") };
}

/** Whose card a move took: the mover's, or their partner's. @param {View} view @param {Api.CardMoved} moved */
export const ownerOf = (view, { seat, from }) => (from.startsWith(PARTNERS) ? partnerOf(view, seat) : seat);

/** Where on the table anyone's move began. @param {View} view @param {Api.CardMoved} moved */
export const originOf = (view, moved) => prefixOf(view, ownerOf(view, moved)) + moved.from.replace(PARTNERS, "");

/** @param {Api.GameEvent} event */
export const paysOff = (event) => event.type === "play" && event.from.endsWith("payoff");

/** @param {View} view */
export const mayMove = (view) => !view.result && isYourTurn(view) && cardsLeft(view, teams(view)[0]) > 0;

/** A side pile of any player. @param {View} view @param {Place} place */
export function sidePile(view, place) {
  const { seat, i } = locate(view, place);
  return view.players[seat].sides[i];
}

/** The card that the near seat would pick up from a place. @param {View} view @param {Place} place */
export function cardAt(view, place) {
  const { seat, kind, i, inReach } = locate(view, place);
  const { hand, payoff, sides } = view.players[seat];
  if (!inReach) return undefined;
  if (kind === "hand") return hand?.[i];
  if (kind === "side") return last(sides[i]);
  return (kind === "payoff" && payoff.top) || undefined;
}

/** @param {string} kind @param {number} length */
const numbered = (kind, length) => Array.from({ length }, (_, i) => `${kind}:${i}`);

/** The places that a seat plays from. */
export const OWN_PLACES = ["payoff", ...numbered("hand", HAND_SIZE), ...numbered("side", 4)];
export const PARTNERS_PLACES = ["payoff", ...numbered("side", 4)].map((place) => PARTNERS + place);

/** The centre piles that the card at a place fits. @param {View} view @param {Place} place @returns {Place[]} */
export function targets(view, place) {
  const card = cardAt(view, place);
  if (!card) return [];
  return view.centre.flatMap((pile, i) => (fits(view.rules, card, pile.length) ? [`centre:${i}`] : []));
}

/** The place of the first card that bars a discard. @param {View} view */
export const forcedPlace = (view) =>
  OWN_PLACES.find((place) => forces(view.rules, cardAt(view, place) ?? "") && targets(view, place).length);

/** @param {Move} move */
export const isDiscard = ({ from, to }) => from.startsWith("hand") && to.startsWith("side");

/**
 * The view after a move of yours, or null if it is not allowed. The cards that it turns up or draws are left out, and so
 * is the game's end: those are for whoever has the whole game.
 * @param {View} before @param {Move} move @returns {{view: View, events: Api.GameEvent[]} | null}
 */
export function foresee(before, move) {
  const { from, to } = move;
  const card = cardAt(before, from);
  const allowed = isDiscard(move) ? !forcedPlace(before) : targets(before, from).includes(to);
  if (!card || !mayMove(before) || !allowed) return null;

  const view = copy(before);
  const seat = view.turn;
  const { seat: owner, kind: source, i } = locate(view, from);
  const player = view.players[owner];
  if (source === "payoff") player.payoff = { count: player.payoff.count - 1, top: null };
  if (source === "side") player.sides[i].pop();
  if (source === "hand") {
    player.hand?.splice(i, 1);
    player.hand_count -= 1;
  }

  const [, pile] = split(to);
  if (isDiscard(move)) {
    player.sides[pile].push(card);
    Object.assign(view, { turn: around(view)[1], turns: view.turns + 1, can_undo: false });
    return { view, events: [{ type: "discard", seat, card, from, to }] };
  }

  /** @type {Api.GameEvent[]} */
  const events = [{ type: "play", seat, card, from, to }];
  const finished = view.centre[pile].push(card) === RUN.length;
  view.can_undo = source !== "payoff" && !finished && view.players[seat].hand_count > 0;
  if (finished && mayMove(view)) {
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
    else plays = event.type === "play" && !paysOff(event) ? [...plays, event] : [];
  }
  const undone = plays.pop();
  if (!undone || !before.can_undo) return null;

  const view = { ...copy(before), can_undo: plays.length > 0 };
  const { seat, kind: source, i } = locate(view, undone.from);
  const player = view.players[seat];
  view.centre[split(undone.to)[1]].pop();
  if (source === "side") player.sides[i].push(undone.card);
  else {
    player.hand?.splice(i, 0, undone.card);
    player.hand_count += 1;
  }
  return { view, events: [{ type: "undo", seat: undone.seat }], at: undone.from };
}
