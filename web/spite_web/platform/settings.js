// What the server says of itself, and what this browser remembers.

/** @type {Boot} */
export const boot = JSON.parse(document.documentElement.dataset.boot ?? "{}");

export const STANDARD_RULES = /** @type {Rules} */ ({});
for (const rule of boot.rules) Object.assign(STANDARD_RULES, { [rule.name]: rule.default });

/** One that is left out has its default. @param {Rules} rules */
export const changedRules = (rules) =>
  boot.rules.filter((rule) => rule.name in rules && String(rules[rule.name]) !== String(rule.default));

const KEY = "spite.settings";

export const settings = {
  /** Empty for the browser's own. */
  language: "",
  sound: true,
  speed: "normal",
  sorted: true,
  marks: true,
  ask: true,
  phrases: true,
  /** Whether the tutorial has been played or turned down. */
  taught: false,
  /** @type {Level} */
  level: "medium",
  /** The deal_hash of the latest games, and the turn at which it was first seen. @type {{id: string, hash: string, turns: number}[]} */
  deals: [],
  rules: STANDARD_RULES,
};

function recall() {
  try {
    Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Storage is refused or spoilt, so the defaults stand.
  }
}
recall();
// Or this tab's next change would wipe out another's.
addEventListener("storage", recall);

/** Changes settings, and tells the page by a `settings` event on the window. @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // Without storage the change lasts as long as the page.
  }
  dispatchEvent(new Event("settings"));
}
