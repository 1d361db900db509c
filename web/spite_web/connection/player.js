// The player that this browser is. The server decides, by the cookie; this is only what the tab has last been told.

import { boot, LAST_PLAYER, OFFLINE_GAMES, PUZZLES, ROSTERS, store, stored } from "../platform/settings.js";
import { Refusal, request } from "./api.js";

/** Undefined until the server has told. @type {Api.Identity | null | undefined} */
export let player = boot.known || boot.kept ? undefined : null;
/** A player has been made here, and their cookie has not come back yet. */
let unproven = false;

/** Settles once the cookie is no longer being changed by this tab. @type {Promise<unknown>} */
let changing = Promise.resolve();
/** The player who was last merged into another here. The games on this device stay theirs. */
const MERGED = "spite.merged";

/** Tabs tell each other when they have changed the cookie, or have a game on show. */
export const tabs = new BroadcastChannel("spite");

/**
 * A `player` event on the window tells when it is someone else, and holds who it was.
 * @param {Api.Identity | null} told @param {boolean} proven Whether the server went by the cookie.
 */
export function learn(told, proven = true) {
  const before = unproven ? null : player;
  const changed = player !== undefined && told?.id !== player?.id;
  player = told && { id: told.id, name: told.name };
  if (told) unproven = !proven;
  const last = stored(LAST_PLAYER);
  if (last && last.id !== told?.id && !wasMerged(last)) for (const key of [ROSTERS, PUZZLES]) store(key, null);
  store(LAST_PLAYER, player);
  if (changed) dispatchEvent(new CustomEvent("player", { detail: before }));
  dispatchEvent(new Event("news"));
}

/** @param {Api.Identity} who */
export const wasMerged = ({ id }) => id === stored(MERGED);

/** Asks the server who this browser is. */
export async function recheck() {
  learn(await request("GET /me", {}).catch((error) => (error.code === "unauthorized" ? null : Promise.reject(error))));
}

/** A request that needs a player: one is made if there is none. @type {Call} */
export async function asPlayer(route, given) {
  // If another tab has made one meanwhile, the server answers with that one.
  if (player === null && !unproven) learn(await changeCookie("POST /players", { body: {} }), false);
  try {
    const data = await request(route, given);
    unproven = false;
    if (player === null) await recheck();
    return data;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "unauthorized") throw error;
    if (unproven) throw new Refusal("cookies");
    learn(null);
    return asPlayer(route, given);
  }
}

/** A request about the player on show, and nobody else: none is made, and the server refuses it for another.
 * @type {Call} */
export async function asShownPlayer(route, given) {
  try {
    return await request(route, given, { "spite-player": player?.id ?? "" });
  } catch (error) {
    if (error instanceof Refusal && ["unauthorized", "other_player"].includes(error.code)) await recheck();
    throw error;
  }
}

/** @param {string} name */
export const rename = async (name) => learn(await (player ? asShownPlayer : asPlayer)("PATCH /me", { body: { name } }));

/** Makes this browser the player whose link has this code, in place of the one on show.
 * @param {string} code @param {boolean} merges Whether the server will make the two one. */
export function takeOver(code, merges) {
  store(MERGED, merges ? player?.id : null);
  const taking = changeCookie("POST /tokens", { body: { code } }).then((linked) => learn(linked, false));
  // With no answer, they may have been merged all the same.
  changing = taking.catch((error) => error.code === "offline" || store(MERGED, null));
  return taking;
}

/** A merged player's socket is closed before their new cookie comes, and they must not be taken for erased. */
export const recheckOnceSettled = () => changing.then(recheck);

export async function erase() {
  await asShownPlayer("DELETE /me", {});
  store(OFFLINE_GAMES, null);
  tabs.postMessage({ changed: true });
  learn(null);
}

/** @type {Call} */
async function changeCookie(route, given) {
  // A link works once, so it must not be spent on a browser that would drop the cookie.
  if (!markBrowser()) throw new Refusal("cookies");
  try {
    return await asShownPlayer(route, given);
  } finally {
    tabs.postMessage({ changed: true }); // the cookie may have come though the rest of the answer did not
  }
}

/**
 * Keeps a random key in a cookie, by which the server knows a second tab or a second try for the same browser.
 * False if cookies are blocked, which `navigator.cookieEnabled` does not always tell.
 */
function markBrowser() {
  const read = () => /spite_browser=(\w+)/.exec(document.cookie)?.[1];
  try {
    const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16));
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
    document.cookie = `spite_browser=${read() ?? digits.join("")}; max-age=600; path=/; samesite=strict`;
    return Boolean(read());
  } catch {
    return false;
  }
}
