// Every text on the page, from the locale files.

import { language, locale, texts } from "../platform/language.js";
import { settings } from "../platform/settings.js";

/** @import { Entry } from "../platform/language.js" */
/** @typedef {(form?: string) => string} Term A noun, in the form that a sentence asks for, as `{rank:a}` does. */
/** @typedef {Record<string, string | number | Term>} Values */

/**
 * The text for a key, with each `{blank}` filled in.
 * A text that names a card may have a second wording, under `numbers.`, for a viewer who has cards as numbers.
 * @param {string} key @param {Values} values @returns {string}
 */
export function t(key, values = {}) {
  const entry = (settings.numbers && texts[language][`numbers.${key}`]) || texts[language][key];
  if (entry === undefined) throw new Error(`There is no text for ${key}`);
  return wordingOf(entry, values).replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, form) => {
    const value = values[name];
    if (typeof value === "function") return value(form);
    // The CPU's name is a noun, and takes an article where a person's does not.
    if (form) return t(value === t("cpu") ? "named.cpu" : "named.person", { form, name: value });
    return typeof value === "number" ? numberText(value) : String(value);
  });
}

/** Of several wordings, the one for the value that they go `by`, or else for that number's plural or ordinal form.
 * @param {Entry} entry @param {Values} values @returns {string} */
function wordingOf(entry, values) {
  if (typeof entry === "string") return entry;
  const value = values[String(entry.by ?? "count")];
  const type = entry.by === "place" ? "ordinal" : "cardinal";
  const chosen = entry[String(value)] ?? entry[new Intl.PluralRules(language, { type }).select(Number(value))];
  return wordingOf(chosen ?? entry.other, values);
}

/** A refusal in words. A newer server may have codes that this page does not know. @param {string} code */
export const errorText = (code) => t(`error.${code}` in texts[language] ? `error.${code}` : "error.other");

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/**
 * A name between Unicode's isolate marks, so that right-to-left text disturbs nothing around it. `el` makes it a <bdi>.
 * @param {Named} player
 */
export function nameOf({ name, cpu, bot, former, by_level: byLevel, number, namesake }) {
  if (cpu && number) return t("cpu_number", { number });
  if (cpu) return byLevel ? t("cpu_at", { level: t(`level.${cpu}`) }) : t("cpu");
  if (former) return t("former");
  const suffix = namesake ? ` (${namesake})` : "";
  const isolated = `\u2068${(name ?? "").replace(/[\u2066-\u2069]/g, "")}\u2069${suffix}`;
  if (bot) return t("bot", { name: isolated });
  return isOneOfOurs(name ?? "") ? t("person", { name: isolated }) : isolated;
}

/** Several players, as a text's `{name}` and `{count}`. @param {{players: Named[]}} view @param {number[]} seats */
export const namesOf = ({ players }, seats) => ({
  name: listOf(seats.map((seat) => nameOf(players[seat]))),
  count: seats.length,
});

/** Greek and Cyrillic letters, and digits, that pass for Latin ones. */
const LOOKALIKES = Object.fromEntries(
  "аa αa сc ϲc еe εe іi ιi кk κk 1l мm μm оo οo 0o рp ρp ѕs тt τt υu սu ∪u хx уy".split(" ").map((pair) => [...pair]),
);

/** The words of a name, as they look. @param {string} name */
const looksOf = (name) =>
  [...name.normalize("NFKD").toLowerCase()]
    .map((letter) => LOOKALIKES[letter] ?? letter)
    .join("")
    .replace(/[\p{M}\p{Cf}.]/gu, "")
    .split(/[^\p{L}]+/u)
    .filter(Boolean);

/** Whether a name could be taken for one that the page gives: the CPU's, an erased player's, par's or your own.
 * @param {string} name */
function isOneOfOurs(name) {
  const words = looksOf(name);
  const ours = ["CPU", "Former player", t("former"), t("kind.cpu"), t("race.par"), t("you")];
  return (
    ["cpu", looksOf(t("cpu"))[0]].includes(words[0]) || ours.some((each) => looksOf(each).join("") === words.join(""))
  );
}

/**
 * @param {string | number} when A deal's date, which is the same everywhere; or a moment, in the reader's time zone.
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function dateText(when, parts = { day: "numeric", month: "short" }) {
  return new Date(when).toLocaleDateString(locale, {
    ...parts,
    timeZone: typeof when === "string" ? "UTC" : undefined,
  });
}

/** A moment to come, in the reader's time zone. @param {number} when */
export const momentText = (when) => dateText(when, { weekday: "long", hour: "numeric", minute: "2-digit" });

/** @param {number} count */
export const numberText = (count) => count.toLocaleString(locale);

/** @param {number} percent */
export const percentText = (percent) => (percent / 100).toLocaleString(locale, { style: "percent" });

/** As on a stopwatch: 9:48. @param {number} seconds */
export function timeText(seconds) {
  const [h, m, s] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return (h ? [h, m, s] : [m, s]).map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}
