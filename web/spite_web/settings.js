// What the server says of itself, and what this browser remembers.

/** @type {{build: string, known: boolean, origin: string, languages: Record<string, string>, levels: string[]}} */
export const boot = JSON.parse(document.documentElement.dataset.boot ?? "{}");

/** @type {Rules} */
export const STANDARD_RULES = { payoff: 20, centre_piles: 3, jokers: false, wild_barred: [], stock_out: "draw" };

const KEY = "spite.settings";

export const settings = {
  /** Empty for the browser's own. */
  language: "",
  sound: true,
  speed: "normal",
  sorted: true,
  marks: true,
  ask: true,
  level: "medium",
  rules: STANDARD_RULES,
};

try {
  Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is refused or spoilt, so the defaults stand.
}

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
