// The games that are played on this device. Later builds must go on reading them.

import { LAST_PLAYER, OFFLINE_GAMES, STANDARD_RULES, store, stored, tableOf } from "../platform/settings.js";
import { hex } from "../platform/values.js";
import { atTable, withHeadStarts } from "../rules/house.js";
import { headStartOf } from "../rules/seats.js";

/** @type {OfflineLevel[]} */
export const LEVELS = ["easy", "medium", "hard"];
/** Of those that the server has, so many stay here too, and their addresses open. */
const MOST_HANDED_IN = 10;

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} seed
 * @property {boolean} seeded
 * @property {Rules} rules
 * @property {OfflineLevel} level
 * @property {(string | null)[]} [names] By seat, where null is the CPU. Without them you have seat 0, against the CPU.
 * @property {string[]} actions Each is a move's two places, such as `hand:0 side:2`; or `undo`; or `resign:1`, by that seat.
 * @property {number} left A person's pay-off cards while the game is on, and then 0, so that a list need not replay it.
 * @property {Api.Identity | null} [player] Who this browser was when it was dealt.
 * @property {string} [room] It counts there,
 * @property {(string | null)[]} [members] for these.
 * @property {number} [at] When it was last played.
 * @property {string} [handed] Its id on the server, once it has been handed in.
 * @property {boolean} [missed_room] Whether its player had gone from its room by then.
 * @property {{code: string, detail?: string}} [refusal] Why the server would not take it.
 */

/** Those that the browser would not store. They last as long as the page. @type {Map<string, SavedGame>} */
export const unsaved = new Map();

/** The latest first. @returns {SavedGame[]} */
export function savedGames() {
  const found = stored(OFFLINE_GAMES);
  // In storage the actions have the key `deeds`, which every release reads.
  const games = (Array.isArray(found) ? found : []).map(({ deeds, ...game }) => ({ ...game, actions: deeds }));
  return [...unsaved.values(), ...games.filter((game) => !unsaved.has(game.id))];
}

/** @param {string} id */
export const savedGame = (id) => savedGames().find((game) => game.id === id);

/** @param {SavedGame} game */
export const namesIn = ({ names = ["", null] }) => names;

/** A `saved` event on the window tells of it. @param {SavedGame[]} games */
function keep(games) {
  const handed = games.filter((game) => game.handed).slice(MOST_HANDED_IN);
  const rows = games
    .filter((game) => !handed.includes(game))
    .map(({ actions, ...terms }) => ({ ...terms, deeds: actions }));
  const isKept = store(OFFLINE_GAMES, rows);
  if (isKept) unsaved.clear();
  queueMicrotask(() => dispatchEvent(new Event("saved")));
  return isKept;
}

/** @param {string} id */
const allBut = (id) => savedGames().filter((game) => game.id !== id);

/** @param {SavedGame} game */
export function saveGame(game) {
  if (!keep([game, ...allBut(game.id)])) unsaved.set(game.id, game);
}

/** Unless it has been deleted meanwhile. @param {string} id @param {Partial<SavedGame>} changes */
export function changeGame(id, changes) {
  const game = savedGame(id);
  if (game) saveGame({ ...game, ...changes });
}

/** @param {string} id */
export function deleteGame(id) {
  unsaved.delete(id);
  keep(allBut(id));
}

/** The nearest game that can be played here: two seats, and no level above `hard`. @param {Wanted} wanted */
export function nearest(wanted) {
  const rules = /** @type {Rules} */ ({ ...STANDARD_RULES, ...wanted.rules });
  const level = LEVELS.find((each) => each === (wanted.level ?? "medium")) ?? "hard";
  const large = tableOf(rules) !== "2";
  const forTwo = large ? withHeadStarts(atTable(rules, "2"), (seat) => headStartOf(rules, seat)) : rules;
  return { rules: forTwo, level, differs: large || wanted.level === "expert" };
}

/** @param {number} bytes */
const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {Wanted} wanted */
export function saveNewGame(wanted) {
  const { rules, level, differs } = nearest(wanted);
  const { room, members, names = wanted.seat ? [null, ""] : ["", null] } = wanted;
  const [id, seed] = [`offline-${random(4)}`, wanted.seed ?? random(16)];
  const terms = { rules, level, names, room, members, player: stored(LAST_PLAYER) };
  saveGame({ id, seed, seeded: Boolean(wanted.seed), ...terms, actions: [], left: rules.payoff });
  return { id, differs };
}
