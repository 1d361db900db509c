// Fetching the page's own files, for as long as that takes.

import { urlOf } from "./cache.js";
import { backOff, delay, fetchText } from "./network.js";

/** @type {Record<string, Promise<string>>} */
const fetched = {};

/** Once, however often it is asked for. @param {string} path */
export const fetchFile = (path) => (fetched[path] ??= keepFetching(path));

/** If the server is there and the file is not, it has been upgraded under this tab. @param {string} path */
async function keepFetching(path) {
  for (let waited = 0; ; waited += backOff(waited)) {
    const answer = await fetchText(urlOf(path));
    if (answer?.status === 200) return answer.text;
    if (answer?.status === 404) upgrade();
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
