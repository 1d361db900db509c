// The server's HTTP routes.

import { backOff, delay, fetchText, offlineMode } from "../platform/network.js";
import { redraw } from "../ui/render.js";

/** A request that failed. Its code is the server's, or `offline` or `cookies`. */
export class Refusal extends Error {
  /** @param {string} code @param {string} [detail] The server's own words, in English. */
  constructor(code, detail) {
    super(code);
    this.code = code;
    this.detail = detail;
  }
}

/** Refusals that pass by themselves, so the same thing is tried again. */
export const PASSING = ["rate_limited", "unavailable"];
const MOST_SECONDS_TO_WAIT = 60;

/** The requests that wait because the server answers, but cannot reach its stores. @type {Set<object>} */
export const awaitingStore = new Set();

/** @template {Route} R @param {R} route @param {Given<R>} given @param {Record<string, string>} [more] Headers.
 * @returns {Promise<Answer<R>>} */
export function request(route, given, more) {
  return send(route, given, more).finally(() => awaitingStore.delete(given) && redraw());
}

/** @template {Route} R @param {R} route @param {Given<R>} given @param {Record<string, string>} [more] @returns {Promise<Answer<R>>} */
async function send(route, given, more) {
  const { body, page, zone, year, season, seat, ...blanks } = /** @type {Record<string, unknown>} */ (given);
  const [method, pattern] = route.split(" ");
  const query = Object.entries({ page, zone, year, season, seat }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(String(value))}`,
  );
  const path =
    pattern.replace(/\{(\w+)\}/g, (_, name) => `${blanks[name]}`) + (query.length ? `?${query.join("&")}` : "");
  const headers = { "content-type": "application/json", "accept-language": document.documentElement.lang, ...more };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  for (let waited = 0; ; ) {
    const answer = await fetchText(`/api${path}`, { method, headers, body: sent });
    if (!answer) throw new Refusal("offline");
    // A proxy in front of a server that is down answers in its own way.
    const data = answer.headers.get("content-type")?.includes("json") && JSON.parse(answer.text);
    if (answer.status < 300 && data) return data;
    const code = data?.error?.code ?? "unavailable";
    if (data && code === "unavailable") awaitingStore.add(given);
    const seconds = Number(answer.headers.get("retry-after")) || backOff(waited);
    waited += seconds;
    if (!PASSING.includes(code) || waited > MOST_SECONDS_TO_WAIT) throw new Refusal(code, data?.error?.message);
    await delay(seconds);
    // Or a game would be dealt on the server, long after one was dealt here in its place.
    if (offlineMode) throw new Refusal("offline");
  }
}

/** Reads what a screen needs, however long the line is down. It never settles once that screen has been left.
 * @template {Route & `GET ${string}`} R @param {R} route @param {Given<R>} given @param {AbortSignal} signal
 * @returns {Promise<Answer<R>>} */
export async function read(route, given, signal) {
  for (let waited = 0; !signal.aborted; waited += backOff(waited)) {
    try {
      const data = await request(route, given);
      if (!signal.aborted) return data;
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof Refusal) || !["offline", ...PASSING].includes(error.code)) throw error;
      await delay(backOff(waited));
    }
  }
  return new Promise(() => {});
}
