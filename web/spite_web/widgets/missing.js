// What a screen shows instead when its game, list or address is not there.

import { message } from "../shell/frame.js";
import { newGame } from "../shell/starting.js";
import { taskButton } from "../shell/tasks.js";
import { link } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { errorText, t } from "../ui/words.js";

export const newGameButton = () => taskButton("gold", newGame, t("home.new_game"));

/** @type {PageScreen} */
export const missing = () => () => deadEnd(t("missing.page"), t("missing.page_why"));

/** @param {string} code Why there is none. */
export function noGame(code) {
  if (code !== "forbidden") return deadEnd(t("missing.game"), errorText(code));
  return deadEnd(t("missing.secret"), t("missing.secret_why"), link("gold", "/daily", t("daily.title")));
}

/** @param {string} code Why a board or a list cannot be shown. @param {string} start The address of its beginning. */
export function noList(code, start) {
  const own = { not_found: t("missing.day"), bad_request: errorText("no_such_page") }[code];
  return deadEnd(t("missing.list"), own ?? errorText(code), link("gold", start, t("missing.start")));
}

/** @param {string} title @param {string} why @param {Child} instead What can be done. */
export const deadEnd = (title, why, instead = newGameButton()) =>
  message(["cat"], title, el("p", "", why), instead, link("raised", "/", t("home")));
