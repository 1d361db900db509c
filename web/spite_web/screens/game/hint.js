// The coach's move for you, as the table shows and tells it.

import { request } from "../../connection/api.js";
import { confirmSheet } from "../../shell/sheet.js";
import { complain, load } from "../../shell/tasks.js";
import { hintText } from "../../table/narration.js";
import { t } from "../../ui/words.js";

/** @import { GameScreen } from "./game.js" */

/** The first hint takes a game out of the rating, so that is said first. @param {GameScreen} screen */
export function askForHint(screen) {
  if (!screen.connection.hintCostsRating) return void load(() => showHint(screen));
  const words = {
    title: t("bar.hint"),
    question: () => t("rating.hint_sure"),
    no: t("resign.no"),
    yes: t("rating.hint_yes"),
  };
  confirmSheet(words, () => load(() => showHint(screen)));
}

/** @param {GameScreen} screen */
async function showHint(screen) {
  const { v, view } = screen.frame;
  const asking = { v, caption: { tip: { words: [t("bar.thinking")] } } };
  screen.hint = asking;
  try {
    const hint = await request("POST /games/{id}/hint", { id: view.id });
    screen.connection.hintCostsRating = false;
    if (screen.hint === asking) screen.hint = { v: hint.v, caption: captionOf(hint) };
  } catch (error) {
    if (screen.hint === asking) screen.hint = undefined;
    if (screen.frame.v === v && !screen.signal.aborted) complain(error);
  }
}

/** @param {Api.HintAt} hint */
function captionOf({ from, to, card, reason }) {
  const pointed = { from, to };
  const words = [t(`hint.${reason}`), t(`hint.${reason}_short`)];
  return { pointed, tip: { words, told: `${hintText(pointed, card)} ${words[0]}` } };
}
