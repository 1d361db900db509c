// What the server says of itself, and what this browser remembers.

/** @type {Boot} */
export const boot = JSON.parse(document.documentElement.dataset.boot ?? "{}");

export const STANDARD_RULES = boot.presets[2].classic;

/** One for each seat, up to four. */
export const usualPacks = (seats = 2) => /** @type {NonNullable<Rules["packs"]>} */ (Math.min(seats, 4));

/** One that is left out has its default. @param {Rules} rules @param {HouseRule} rule @returns {RuleValue} */
export const ruleIn = (rules, rule) => rules[rule.name] ?? rule.default ?? usualPacks(rules.seats);

/** @param {Rules} rules @param {Rules} from */
export const changedRules = (rules, from) =>
  boot.rules.filter((rule) => String(ruleIn(rules, rule)) !== String(ruleIn(from, rule)));

/** The seats and teams, as one word, such as `3` or `2+2`. @param {Rules} rules */
export const tableOf = ({ seats = 2, partners }) => (partners ? "+2".repeat(seats / 2).slice(1) : String(seats));

/** The name of these rules, if they have one. @param {Rules} rules */
export const presetOf = (rules) =>
  Object.entries(boot.presets[tableOf(rules)]).find(([, preset]) => !changedRules(rules, preset).length)?.[0];

const KEY = "spite.settings";
export const OFFLINE_GAMES = "spite.games";
export const OUTBOX = "spite.outbox";
export const PUZZLES = "spite.puzzles";
export const ROSTERS = "spite.rosters";
/** Who this browser last was, for what is played on it with no connection. */
export const LAST_PLAYER = "spite.player";

/** Null if there is nothing, or storage is refused or spoilt. @param {string} key */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** False if storage is refused or full. @param {string} key @param {unknown} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const settings = {
  /** Empty for the browser's own. */
  language: "",
  /** `felt` or `light`; empty for the device's own. */
  theme: "",
  sound: true,
  speed: "normal",
  sorted: true,
  marks: true,
  ask: true,
  one_tap: false,
  phrases: true,
  /** Whether cards are drawn and named as 1 to 12 and wild. */
  numbers: false,
  /** Whether the tutorial has been played or turned down. */
  taught: false,
  /** @type {Level} */
  level: "medium",
  /** The deal_hash of the latest games, and the turn at which it was first seen. @type {{id: string, hash: string, turns: number}[]} */
  deals: [],
  rules: STANDARD_RULES,
  /** Your own, against the CPU. */
  head_start: 0,
  /** Whether a game that can be played on the device always is. Undefined until that is answered. @type {boolean | undefined} */
  on_device: undefined,
  /** Whether two who share the device face each other, so that the table turns round for the second. */
  opposite: false,
  /** Who last shared the device: by room, and under "" for no room. @type {Record<string, Party>} */
  parties: {},
  /** The terms of the last room that was made here. @type {{rules: Rules, turn_seconds: number | null} | undefined} */
  friends: undefined,
  /** The latest note that has been shown at a table, by room. @type {Record<string, number>} */
  notes: {},
  /** The player who turned pushes on here. @type {string | undefined} */
  pushed: "",
  /** The player who has answered the offer of a recovery code. @type {string | undefined} */
  offered: "",
};

const recall = () => Object.assign(settings, stored(KEY));
recall();

const tell = () => dispatchEvent(new CustomEvent("settings", { detail: settings }));

// Or this tab's next change would wipe out another's.
addEventListener("storage", ({ key }) => {
  recall();
  if (key === KEY) tell();
});

/** Changes settings, and tells the page by a `settings` event on the window. @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  store(KEY, settings); // without storage the change lasts as long as the page
  tell();
}
