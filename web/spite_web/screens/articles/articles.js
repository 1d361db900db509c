// The pages that are there to be read: tips, the house rules, the game's history, and privacy.

import { language, splitAddress, texts } from "../../platform/language.js";
import { boot } from "../../platform/settings.js";
import { framed } from "../../shell/frame.js";
import { headline } from "../../ui/controls.js";
import { button, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";
import { askReport } from "../../widgets/report.js";
import { contactLine, siteLinks } from "../../widgets/site-links.js";

/** Its sections are the texts `topic.NAME.….title` and `.text`, in their order. @type {PageScreen} */
export function article() {
  const name = splitAddress(location.pathname)[1].split("/")[1];
  /** @param {string} title A key. */
  const section = (title) =>
    el("section", "", el("h2", "", t(title)), el("p", "", t(title.replace(/title$/, "text"), boot.keeping)));
  return () => {
    const titles = Object.keys(texts[language]).filter((key) => key.startsWith(`topic.${name}.`) && /title$/.test(key));
    const title = t(`page.${name}.title`);
    const report = ["about", "privacy"].includes(name) && button("raised", () => askReport({}), t("report.title"));
    const content = [titles.map(section), contactLine(), report, newGameButton(), siteLinks(name)];
    return framed(title, "prose", headline(title), content);
  };
}
