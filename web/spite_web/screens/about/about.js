// About the game and the site.

import { framed } from "../../shell/frame.js";
import { el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";

/** @type {PageScreen} */
export function about() {
  const parts = ["history", "site", "fair", "trademark"].map((name) =>
    el("section", "", el("h2", "", t(`topic.${name}.title`)), el("p", "", t(`topic.${name}.text`))),
  );
  framed(t("about.title"), "prose", el("h1", "", t("about.title")), ...parts, newGameButton());
}
