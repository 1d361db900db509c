// The list of languages.

import { Refusal } from "../connection/api.js";
import { fetchTexts, isAtHand, language, speak } from "../platform/language.js";
import { lazy } from "../platform/loading.js";
import { offlineMode } from "../platform/network.js";
import { boot, remember, settings } from "../platform/settings.js";
import { el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { reopen } from "./navigation.js";
import { openSheet } from "./sheet.js";
import { task } from "./tasks.js";

/** The one language that is no translation. */
const ORIGINAL = "en";

export function openLanguages() {
  let wanted = language;

  /** @param {string} code */
  async function choose(code) {
    wanted = code;
    if (offlineMode && !(await isAtHand(code))) throw new Refusal("offline");
    await fetchTexts(code);
    // On a poor line, the reader may have changed their mind by now.
    if (wanted !== code || sheet.signal.aborted) return;
    speak(code);
    remember({ language: code });
    if (settings.pushed) lazy("connection/push.js").then(({ renew }) => renew(code));
    await reopen();
  }

  /** @param {[string, string]} entry */
  function choice([code, name]) {
    const mark = code !== ORIGINAL && el("small", "quiet", t("language.by_model"));
    const words = el("span", "", el("b", { lang: code }, name), " ", mark);
    const attributes = { type: "button", class: "raised", "aria-current": String(code === language) };
    return el("button", { ...attributes, onclick: task(() => choose(code)) }, words, code === language && icon("tick"));
  }
  const sheet = openSheet(t("language.title"), () =>
    el("div", "languages", Object.entries(boot.languages).map(choice)),
  );
}
