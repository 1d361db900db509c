// How to play.

import { STANDARD_RULES } from "../../platform/settings.js";
import { framed } from "../../shell/frame.js";
import { taskButton } from "../../shell/tasks.js";
import { headline } from "../../ui/controls.js";
import { icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";
import { rulesText } from "../../widgets/rulebook.js";
import { siteLinks } from "../../widgets/site-links.js";
import { startTutorial } from "../../widgets/tutorial.js";

/** @type {PageScreen} */
export const rules = () => () => {
  const learn = taskButton("raised", startTutorial, icon("play"), t("tutorial.offer"));
  const title = t("rules.title");
  return framed(
    title,
    "prose",
    headline(title),
    learn,
    rulesText("h2", STANDARD_RULES),
    newGameButton(),
    siteLinks("rules"),
  );
};
