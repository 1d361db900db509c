// Fetching the page's own files, for as long as that takes.

import { urlOf } from "./cache.js";
import { backOff, checkNetwork, delay, fetchText } from "./network.js";
import { boot } from "./settings.js";

/** Tries until it has the file. If the server is there and the file is not, it has been upgraded under this tab.
 * @param {string} path @param {RequestInit} [options] */
export async function fetchFile(path, options) {
  for (let waited = 0; ; waited += backOff(waited)) {
    const answer = await fetchText(urlOf(path), options);
    if (answer?.status === 200) return answer.text;
    if (answer?.status === 404) upgrade();
    await delay(backOff(waited));
  }
}

/** Over HTTP/1.1 a browser has six connections, and a press of New Game must not queue for one behind these files.
 * @type {RequestInit} */
const BEHIND = { priority: "low" };

/** @type {Record<string, Promise<unknown>>} */
const fetched = {};

/** @param {"rest.css" | "rooms.css"} sheet */
const loadStyles = (sheet) => (fetched[sheet] ??= addStyles(sheet));

/** Puts a part's files in the browser's cache. @param {keyof Parts} part */
export function prefetch(part) {
  const styles = loadStyles("rest.css");
  for (const path of boot.parts[part]) fetched[path] ??= fetchFile(path, BEHIND);
  return Promise.all([styles, ...boot.parts[part].map((path) => fetched[path])]);
}

/**
 * A part of the page that the first screen does not need. Its files are fetched before it is imported, because a
 * browser may remember a failed import until the page is reloaded.
 * @template {keyof Parts} Part @param {Part} part @returns {Promise<Parts[Part]>}
 */
export async function lazy(part) {
  await prefetch(part);
  for (let waited = 0; ; waited += backOff(waited)) {
    try {
      return await import(urlOf(part));
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
      // Only a browser that keeps no cache gets here.
      if (waited && (await checkNetwork())) upgrade();
      await delay(backOff(waited));
    }
  }
}

/** For a part that shows something of a room. @template T @param {Promise<T>} part */
export const withRoomStyles = async (part) => (await Promise.all([part, loadStyles("rooms.css")]))[0];

/** @param {string} sheet */
async function addStyles(sheet) {
  for (let waited = 0; ; waited += backOff(waited)) {
    await fetchFile(sheet, BEHIND);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: urlOf(sheet) });
    document.head.append(link);
    if (await new Promise((tell) => Object.assign(link, { onload: () => tell(true), onerror: () => tell(false) })))
      return;
    link.remove();
    await delay(backOff(waited));
  }
}

export const isTyping = () =>
  Boolean(document.activeElement?.matches(":is(input[type=text], textarea):not([readonly])"));

/** Reloads for the server's new files; but not over and over, while old and new nodes both answer. */
export function upgrade() {
  if (Date.now() - (history.state?.upgraded ?? 0) < 30_000 || isTyping()) return;
  history.replaceState({ upgraded: Date.now() }, "");
  location.reload();
}
