// Every text on the page, from the locale files.

import { boot, remember, settings } from "./settings.js";

/** @type {Record<string, string | Record<string, string>>} */
let texts = {};
let plurals = new Intl.PluralRules("en");
export let language = "en";

/**
 * The text for a key, with each `{value}` filled in. A text with plural forms is chosen by `count`.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const entry = texts[key];
  if (entry === undefined) throw new Error(`There is no text for ${key}`);
  const text = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A refusal in words. A newer server may have codes that this page does not know. @param {string} code */
export const errorText = (code) => t(`error.${code}` in texts ? `error.${code}` : "error.other");

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/**
 * A name between Unicode's isolate marks, so that right-to-left text disturbs nothing around it. `el` makes it a <bdi>.
 * @param {Named} player
 */
export const nameOf = ({ name, cpu }) =>
  cpu ? t("cpu") : `\u2068${(name ?? "").replace(/[\u2066-\u2069]/g, "")}\u2069`;

/** @param {string} code */
async function load(code) {
  const answer = await fetch(new URL(`locales/${code}.json`, import.meta.url));
  texts = await answer.json();
  plurals = new Intl.PluralRules(code);
  language = code;
  document.documentElement.lang = code;
}

/** @param {string} code */
export async function speak(code) {
  await load(code);
  remember({ language: code });
}

const wanted = [settings.language, ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
/** Settles once `t` has its texts. */
export const ready = load(wanted.find((code) => code in boot.languages) ?? "en");
