// The cache from which the service worker opens this build with no connection.

import { boot } from "./settings.js";

/** Each build has its own, named for its folder on the server. */
export const CACHE_NAME = `/static/${boot.build}`;

/** @param {string} path From the page's root. */
export const urlOf = (path) => new URL(`../${path}`, import.meta.url).href;

/** Whether the service worker has this file. Without one, whether it has the whole build. */
export async function isCached(path = "kept.html") {
  try {
    return Boolean(await caches.match(urlOf(path), { ignoreVary: true }));
  } catch {
    return false; // over plain HTTP, or where storage is blocked
  }
}

/** Adds a file to this build's cache, if there is one yet. @param {string} path @param {string} text */
export async function cacheFile(path, text) {
  try {
    if (!(await caches.has(CACHE_NAME)) || (await isCached(path))) return;
    await (await caches.open(CACHE_NAME)).put(urlOf(path), new Response(text));
  } catch {
    // Storage is blocked or full, and the page does without.
  }
}

/** It needs HTTPS or localhost. */
export async function startWorker() {
  await navigator.serviceWorker.register("/sw.js");
  return navigator.serviceWorker.ready;
}
