// The notice over every screen: why something has failed, or else what the page is waiting for.

import { awaitingStore } from "../connection/api.js";
import { news } from "../connection/news.js";
import { delayed, offline, offlineMode } from "../platform/network.js";
import { last } from "../platform/values.js";
import { el } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { errorText, t } from "../ui/words.js";
import { dialogs } from "./dialogs.js";

const STAYS = 8000;

let text = "";
let timer = 0;

/** Without words, the notice goes. */
export function notify(words = "") {
  // An open dialog covers the page, and hides it from screen readers.
  const dialog = words ? last(dialogs) : undefined;
  if (dialog) dialog.notice = words;
  else text = words;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, STAYS);
  redraw();
}

/** @param {Drawing} screen */
export function notice(screen) {
  const trouble = troubleText(screen);
  return text ? el("p", "", text) : trouble && el("p", "offline", trouble);
}

/** @param {Drawing} screen */
function troubleText({ live, tellsOfTrouble }) {
  if (tellsOfTrouble) return false;
  if (offlineMode) return t("offline.notice");
  if (offline) return errorText("offline");
  if (awaitingStore.size) return t("records.wait");
  return (delayed > 0 || (live && news.lost)) && t("game.reconnecting");
}
