// The actions that the server has not answered yet. They are stored, so that they outlast their table and their tab.

import { OUTBOX, store, stored } from "../platform/settings.js";

/** @typedef {Action & {id: string, v: number, after?: string, missed: number}} Sent `missed` is your count of missed turns then. */
/** A game's actions, oldest first, and the server's last view before them. @typedef {{v: number, view: View, actions: Sent[]}} Unsent */

/** By game. Where storage is refused, they last as long as the page. @type {Record<string, Unsent> | undefined} */
let unstored;

/** @returns {Record<string, Unsent>} */
export const outbox = () => unstored ?? stored(OUTBOX) ?? {};

/** @param {Unsent} unsent With no actions, its game leaves the outbox. */
export function putInOutbox(unsent) {
  const { [unsent.view.id]: _, ...games } = outbox();
  if (unsent.actions.length) games[unsent.view.id] = unsent;
  unstored = store(OUTBOX, games) ? undefined : games;
}

/**
 * The server refuses a move once the game has changed, but takes a resignation at any time. So nothing is sent for
 * another player's seat, or once its own player has gone on with the game somewhere else.
 * @param {View} then @param {View} now
 */
export function isStillMeant(then, now) {
  const seats = then.players.length;
  const ownTurn = then.turns + ((Number(then.you) - then.turn + seats) % seats);
  return now.you === then.you && now.turns <= ownTurn;
}
