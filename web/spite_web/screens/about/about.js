// About the game and the site.

import { framed } from "../../shell/frame.js";
import { headline } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";

/** @type {PageScreen} */
export const about = () => () => {
  const topics = ["history", "site", "fair", "trademark"].map((name) =>
    el("section", "", el("h2", "", t(`topic.${name}.title`)), el("p", "", t(`topic.${name}.text`))),
  );
  return framed(t("about.title"), "prose", headline(t("about.title")), topics, newGameButton());
};
