// The coach's move for you, as the table shows and tells it.

import { request } from "../../connection/api.js";
import { changedRules, STANDARD_RULES, store, stored } from "../../platform/settings.js";
import { isDiscard } from "../../rules/moves.js";
import { confirmSheet } from "../../shell/sheet.js";
import { cardTerm } from "../../table/card.js";
import { placesOf } from "../../table/narration.js";
import { t } from "../../ui/words.js";

/** The latest game in which a hint was wanted, whatever it costs. */
const HINTED = "spite.hinted";
/** @type {string | null} */
let hinted = stored(HINTED);

/** The first hint takes a game out of the rating, so that is said first. @param {View} view @param {() => unknown} ask */
export function askIfWanted({ id, seeded, rules }, ask) {
  if (seeded || changedRules(rules, STANDARD_RULES).length || hinted === id) return ask();
  const words = {
    title: t("bar.hint"),
    question: t("rating.hint_sure"),
    no: t("resign.no"),
    yes: t("rating.hint_yes"),
  };
  return confirmSheet(words, () => {
    hinted = id;
    store(HINTED, id);
    ask();
  });
}

/** @param {string} id @returns {Promise<{v: number, caption: Partial<Caption>}>} */
export async function fetchHint(id) {
  const { v, from, to, card, reason } = await request("POST /games/{id}/hint", { id });
  const pointed = { from, to };
  const words = [t(`hint.${reason}`), t(`hint.${reason}_short`)];
  const move = t(isDiscard(pointed) ? "told.hint_discard" : "told.hint_play", {
    card: cardTerm(card),
    ...placesOf(pointed),
  });
  return { v, caption: { pointed, tip: { words, told: `${move} ${words[0]}` } } };
}
