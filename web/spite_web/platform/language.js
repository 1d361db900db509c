// Which language the page speaks, and fetching its texts. Each bundle has its own share of them.

import { cacheFile, isCached } from "./cache.js";
import { fetchFile } from "./files.js";
import { boot, settings } from "./settings.js";

/** @typedef {string | {[choice: string]: Entry}} Entry A text, or its wordings. */

export let language = "en";
/** With the device's region, which decides how dates and numbers are written. */
export let locale = language;
/** By language, those that have come. @type {Record<string, Record<string, Entry>>} */
export const texts = {};

const BUNDLES = Object.keys(boot.bundles);

/** The device's languages. Some give none, or one such as `en_US.UTF-8` or `en-US@posix`, which `Intl` throws at. */
const deviceTags = [...(navigator.languages ?? []), navigator.language].flatMap((tag) => {
  const [, code, region] = /^([a-z]{2,3})(?![a-z])(?:[-_]([a-z]{2})(?![a-z]))?/i.exec(tag ?? "") ?? [];
  return code ? [[code.toLowerCase(), region?.toUpperCase()].filter(Boolean).join("-")] : [];
});

/** @param {string} code */
const isSpoken = (code) => Object.keys(boot.languages).includes(code);

/** A public page's address may begin with a language. Gives that, if it does, and the rest. @param {string} path */
export function splitAddress(path) {
  const [, code, ...rest] = path.split("/");
  return isSpoken(code) ? [code, `/${rest.join("/")}`] : ["", path];
}

/** @param {string} code */
export const textFiles = (code) => BUNDLES.map((bundle) => `bundles/${bundle}.${code}.json`);

/** Whether it can be had with no connection. @param {string} code */
export const isAtHand = async (code) =>
  (await Promise.all(textFiles(code).map((path) => isCached(path)))).every(Boolean);

/** Those of the first so many bundles. @param {string} code */
export function fetchTexts(code, bundles = BUNDLES.length) {
  /** @param {string} path */
  async function add(path) {
    const file = await fetchFile(path);
    // Before the reader sees it, since they may leave at once and come back with no connection.
    await cacheFile(path, file);
    texts[code] = { ...texts[code], ...JSON.parse(file) };
  }
  return Promise.all(textFiles(code).slice(0, bundles).map(add));
}

/** Once its texts have come. @param {string} code */
export function speak(code) {
  language = code;
  locale = deviceTags.find((tag) => tag.split("-")[0] === code) ?? code;
  document.documentElement.lang = code;
  const [addressed, rest] = splitAddress(location.pathname);
  if (addressed && addressed !== code) history.replaceState(null, "", `/${code}${rest}${location.hash}`);
}

async function speakFirst() {
  const wanted = [settings.language, splitAddress(location.pathname)[0], ...deviceTags.map((tag) => tag.split("-")[0])];
  const code = wanted.find(isSpoken) ?? language;
  // The kept page cannot wait for files that it lacks.
  speak(boot.kept && !(await isAtHand(code)) ? language : code);
}

/** Settles once the language is known, */
export const chosen = speakFirst();
/** and once home has its texts. */
export const ready = chosen.then(() => fetchTexts(language, 1));
