// Whether the page is offline, and waiting for a connection or a server that will come back.

import { isCached } from "./cache.js";
import { boot } from "./settings.js";

/** In ms: how long a task may take before the connection is doubted, and the server then has to answer. */
const PATIENCE = { task: 1500, server: 3000 };

/**
 * Whether the server is out of reach. Only `checkNetwork` decides that, and a `network` event on the window tells of each
 * change. A dropped socket, a slow task and the browser's own events are merely reasons to ask.
 */
export let offline = boot.kept;
/** Whether the page is offline and has this build cached, so that it can do without the server instead of waiting. */
export let offlineMode = boot.kept;
let [asked, answered] = [0, 0];

/**
 * Asks the server itself, and says whether it answered. `navigator.onLine` knows nothing of a connection that hangs, or
 * of a server that is down. One whose database is down is still ready, since games go on.
 */
export async function checkNetwork() {
  const question = ++asked;
  const cached = await isCached();
  /** @param {boolean} silent */
  function note(silent) {
    if (question < answered) return;
    answered = question;
    if (silent === offline && (silent && cached) === offlineMode) return;
    [offline, offlineMode] = [silent, silent && cached];
    dispatchEvent(new Event("network"));
  }
  const timer = setTimeout(note, PATIENCE.server, true);
  const ready = (await fetchText("/readyz"))?.status === 200;
  clearTimeout(timer);
  note(!ready);
  return ready;
}

for (const event of ["online", "offline"]) addEventListener(event, checkNetwork);

/** Gives up on a task that needs the server as soon as the page is in offline mode.
 * @template T @param {() => Promise<T>} task @param {() => Promise<T>} instead @returns {Promise<T>} */
export async function unlessOffline(task, instead) {
  if (offlineMode) return instead();
  const waiting = new AbortController();
  // Without the cache there is nothing to do but wait, and a slow first visit must not be told that it is offline.
  const doubt = async () => (await isCached()) && checkNetwork();
  const timer = setTimeout(doubt, PATIENCE.task);
  try {
    return await new Promise((resolve, reject) => {
      addEventListener("network", () => offlineMode && reject(), { signal: waiting.signal });
      task().then(resolve, (error) => doubt().then(() => reject(error)));
    });
  } catch (error) {
    if (!offlineMode) throw error;
  } finally {
    clearTimeout(timer);
    waiting.abort();
  }
  return instead();
}

/** How many things are waiting to be tried again, as when the server is busy. A `delayed` event tells of each change. */
export let delayed = 0;

/** Ends early when the device comes back online. @param {number} seconds */
export async function delay(seconds) {
  delayed += 1;
  dispatchEvent(new Event("delayed"));
  const waiting = new AbortController();
  await new Promise((wake) => {
    setTimeout(wake, seconds * 1000);
    addEventListener("online", wake, { signal: waiting.signal });
  });
  waiting.abort();
  delayed -= 1;
  dispatchEvent(new Event("delayed"));
}

/** The next pause, in seconds. @param {number} waited So far. */
export const backOff = (waited) => Math.min(0.5 + waited, 5);

/** A whole answer, or null. A dead connection would otherwise be waited on for minutes.
 * @param {string | URL} url @param {RequestInit} options */
export async function fetchText(url, options = {}) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 20_000);
  try {
    const answer = await fetch(url, { ...options, signal: limit.signal });
    return { status: answer.status, headers: answer.headers, text: await answer.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
