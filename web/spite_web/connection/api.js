// The server's HTTP routes, and the player that this browser is.

import { boot } from "../settings.js";
import { backOff, delay, fetchText } from "./patience.js";

/** A request that failed. Its code is the server's, or `offline` or `cookies`. */
export class Refusal extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** `made` is a player whose cookie has not come back yet. @type {"none" | "made" | "known"} */
let player = boot.known ? "known" : "none";

/** Refusals that pass by themselves, so the same thing is tried again. */
export const PASSING = ["rate_limited", "unavailable"];
const MOST_SECONDS_TO_WAIT = 60;

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(method, path, body) {
  const headers = { "content-type": "application/json" };
  for (let waited = 0; ; ) {
    const answer = await fetchText(`/api${path}`, { method, headers, body: JSON.stringify(body) });
    if (!answer) throw new Refusal("offline");
    // A proxy in front of a server that is down answers in its own way.
    const data = answer.headers.get("content-type")?.includes("json") && JSON.parse(answer.text);
    if (answer.status < 300 && data) return data;
    const code = data?.error?.code ?? "unavailable";
    const seconds = Number(answer.headers.get("retry-after")) || backOff(waited);
    waited += seconds;
    if (!PASSING.includes(code) || waited > MOST_SECONDS_TO_WAIT) throw new Refusal(code);
    await delay(seconds);
  }
}

/** Reads what a screen needs, however long the line is down. It never settles once that screen has been left.
 * @param {string} path @param {AbortSignal} signal @returns {Promise<any>} */
export async function read(path, signal) {
  for (let waited = 0; !signal.aborted; waited += backOff(waited)) {
    try {
      const data = await request("GET", path);
      if (!signal.aborted) return data;
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof Refusal) || !["offline", ...PASSING].includes(error.code)) throw error;
      await delay(backOff(waited));
    }
  }
  return new Promise(() => {});
}

/** A request that needs a player: one is made if there is none. @type {typeof request} */
export async function asPlayer(method, path, body) {
  if (player === "none") {
    if (!keepsCookies()) throw new Refusal("cookies");
    await request("POST", "/players", {});
    player = "made";
  }
  try {
    const data = await request(method, path, body);
    player = "known";
    return data;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "unauthorized") throw error;
    if (player === "made") throw new Refusal("cookies");
    // The server has forgotten the player in our cookie.
    player = "none";
    return asPlayer(method, path, body);
  }
}

/** This browser's player, if it has one. @returns {Promise<{name: string, games: Summary[]} | null>} */
export async function me() {
  if (player === "none") return null;
  return request("GET", "/me").catch((error) => (error.code === "unauthorized" ? null : Promise.reject(error)));
}

/** Makes this browser the player whose link has this code. @param {string} code */
export async function takeOver(code) {
  // The link works once, so it must not be spent on a browser that would drop the cookie.
  if (!keepsCookies()) throw new Refusal("cookies");
  await request("POST", "/tokens", { code });
  player = "made";
}

export async function erase() {
  await request("DELETE", "/me");
  player = "none";
}

/** @returns {Promise<Summary[]>} */
export const gamesToWatch = async () => (await request("GET", "/games")).games;

/** `navigator.cookieEnabled` can be true where they are blocked, so try one. */
function keepsCookies() {
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
    document.cookie = "probe=1; max-age=5; samesite=lax";
    return document.cookie.includes("probe=1");
  } catch {
    return false;
  }
}
