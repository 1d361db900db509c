// Puts this build's files where the service worker finds them.

import { CACHE_NAME, isCached, urlOf } from "../platform/cache.js";
import { isAtHand, textFiles } from "../platform/language.js";

/** The tries so far. One that fails is taken up where it stopped by the next. @type {Promise<unknown>} */
let tries = Promise.resolve();

/** @param {string} language It is cached beside English. */
export function precache(language) {
  tries = tries.then(() => cacheBuild(language)).catch(() => {});
}

/** @param {string} language */
async function cacheBuild(language) {
  if ((await isCached()) && (await isAtHand(language))) return;
  /** @type {Record<string, string>} By path. */
  const digests = await (await download("kept.json")).json();
  const wordless = Object.keys(digests).filter((path) => !path.endsWith(".json"));
  const cache = await caches.open(CACHE_NAME);
  // One at a time, so that whatever the player does meanwhile has the connection.
  for (const path of [...wordless, ...textFiles("en"), ...textFiles(language)]) {
    if (await isCached(path)) continue;
    const digest = digests[path];
    const found = (await unchanged(path, digest)) ?? (await download(path));
    // A copy, since a script's imports are looked for beside the address that its response first came from.
    const headers = { "content-type": found.headers.get("content-type") ?? "", etag: digest };
    await cache.put(urlOf(path), new Response(await found.blob(), { headers }));
  }
  // The page comes last: until it is there, the worker goes on opening the build before.
  await cache.put(urlOf("kept.html"), await download("kept.html"));
  const earlier = (await caches.keys()).filter((name) => name.startsWith("/static/") && name !== CACHE_NAME);
  for (const name of earlier) if (await isCached()) await caches.delete(name);
}

/** The same file, as an earlier build had it. @param {string} path @param {string} digest */
async function unchanged(path, digest) {
  const earlier = await Promise.all((await caches.keys()).map((name) => caches.match(`${name}/${path}`)));
  return earlier.find((file) => file?.headers.get("etag") === digest);
}

/** @param {string} path */
async function download(path) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), 30_000);
  const answer = await fetch(urlOf(path), { priority: "low", signal: limit.signal });
  if (!answer.ok) throw new Error(`${path} did not come`);
  return answer;
}
