// Check the shuffle: what this browser can prove of a finished game's deal, and what it cannot.

import { read } from "../../connection/api.js";
import { settings } from "../../platform/settings.js";
import { sha256 } from "../../rules/dealing.js";
import { followsSeed } from "../../rules/game.js";
import { openSheet } from "../../shell/sheet.js";
import { load } from "../../shell/tasks.js";
import { fileLink } from "../../ui/controls.js";
import { el, icon } from "../../ui/dom.js";
import { errorText, t } from "../../ui/words.js";

/** @param {string} id */
export const recordLink = (id) => fileLink(`/api/games/${id}/record`, `spite-${id}.json`, t("replay.download"));

/** @param {View[]} views @param {Api.GameEvent[][]} log */
export function checkShuffle(views, log) {
  const { signal } = openSheet(t("shuffle.title"), () => {
    const waiting = el("p", "", checked.refusal ? errorText(checked.refusal) : t("shuffle.working"));
    return el("div", { class: "stack proof", tabindex: 0, "aria-live": "polite" }, checked.value?.() ?? waiting);
  });
  const checked = load(() => findings(views, log, signal));
}

/** Gives their view. @param {View[]} views @param {Api.GameEvent[][]} log @param {AbortSignal} signal @returns {Promise<() => Child>} */
async function findings(views, log, signal) {
  const { id, seeded, deal_hash: told } = views[0];
  const seen = settings.deals.find((deal) => deal.id === id);
  /** @param {string} label @param {string} value */
  const fact = (label, value) => el("p", "quiet", label, el("code", "", value));
  const seenFact = () => seen && fact(t("shuffle.seen"), seen.hash);
  if (!crypto.subtle)
    return () => [
      el("p", "", t("shuffle.cannot")),
      recordLink(id),
      el("code", "", `spite verify spite-${id}.json`),
      seenFact(),
    ];

  const { seed } = await read("GET /games/{id}/record", { id }, signal);
  const [hash, follows] = await Promise.all([sha256(seed), followsSeed(seed, views, log)]);
  const kept = hash === (seen?.hash ?? told);
  // In the first round one of the players has yet to move.
  const when = seen ? (seen.turns <= views[0].players.length ? "start" : "later") : "never";
  /** @param {"good" | "bad" | "unknown"} kind @param {string} words */
  const finding = (kind, words) =>
    el("p", `finding ${kind}`, icon({ good: "tick", bad: "close", unknown: "help" }[kind]), words);
  return () => [
    kept
      ? finding(seen ? "good" : "unknown", t(`promise.${when}`, { turns: seen?.turns ?? 0 }))
      : finding("bad", t("promise.broken")),
    finding(follows ? "good" : "bad", t(follows ? "shuffle.follows" : "shuffle.differs")),
    kept && follows && el("p", "", t(`proof.${when}`)),
    el("p", "", t(seeded ? "shuffle.chosen" : "shuffle.limits")),
    fact(t("shuffle.seed"), seed),
    fact(t("shuffle.hash"), hash),
    seenFact(),
  ];
}
