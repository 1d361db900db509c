// The games that are played on this device. They hold nothing of the player. Later builds must go on reading them.

import { OFFLINE_GAMES, STANDARD_RULES, store, stored, tableOf } from "../platform/settings.js";
import { hex } from "../platform/values.js";
import { atTable } from "../rules/house.js";

/** @type {OfflineLevel[]} */
export const LEVELS = ["easy", "medium", "hard"];
const MOST_GAMES = 10;

/**
 * @typedef {object} SavedGame You have seat 0.
 * @property {string} id
 * @property {string} seed
 * @property {boolean} seeded
 * @property {Rules} rules
 * @property {OfflineLevel} level
 * @property {string[]} actions Each is a move's two places, such as `hand:0 side:2`; or `undo`, or `resign`.
 * @property {number} left Your pay-off cards while the game is on, so that a list need not replay it.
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

/** @param {SavedGame} game */
export function saveGame(game) {
  const others = savedGames().filter(({ id }) => id !== game.id);
  // Finished games are the first to make room.
  const games = [game, ...others.sort((a, b) => Number(!a.left) - Number(!b.left))].slice(0, MOST_GAMES);
  const rows = games.map(({ actions, ...terms }) => ({ ...terms, deeds: actions }));
  if (store(OFFLINE_GAMES, rows)) unsaved.clear();
  else unsaved.set(game.id, game);
}

/** The nearest game that can be played here: two seats, and no level above `hard`. @param {Api.NewGame} wanted */
export function nearest(wanted) {
  const rules = /** @type {Rules} */ ({ ...STANDARD_RULES, ...wanted.rules });
  const level = LEVELS.find((each) => each === (wanted.level ?? "medium")) ?? "hard";
  const large = tableOf(rules) !== "2";
  return { rules: large ? atTable(rules, "2") : rules, level, differs: large || level !== wanted.level };
}

/** @param {number} bytes */
const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {Api.NewGame} wanted */
export function saveNewGame(wanted) {
  const { rules, level, differs } = nearest(wanted);
  const [id, seed] = [`offline-${random(4)}`, wanted.seed ?? random(16)];
  saveGame({ id, seed, seeded: Boolean(wanted.seed), rules, level, actions: [], left: rules.payoff });
  return { id, differs };
}
