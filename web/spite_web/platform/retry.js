// Waiting for a line or a server that will come back.

/** How many things are waiting to be tried again. A `delayed` event on the window tells of each change. */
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

/** A whole answer, or null. A dead line would otherwise be waited on for minutes.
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
