// The plain pages: about, and what is not there.

import { Refusal, request } from "../connection/api.js";
import { avatar, el } from "../dom.js";
import { errorText, t } from "../words.js";
import { framed, link } from "./frame.js";
import { newGame } from "./home/home.js";
import { taskButton } from "./navigation.js";

export const newGameButton = () => taskButton("gold", () => newGame("cpu"), t("home.new_game"));

/** @type {PageScreen} */
export function about() {
  const parts = ["history", "site", "fair", "trademark"].map((name) =>
    el("section", "", el("h2", "", t(`topic.${name}.title`)), el("p", "", t(`topic.${name}.text`))),
  );
  framed(t("about.title"), "prose", el("h1", "", t("about.title")), ...parts, newGameButton());
}

/** @type {PageScreen} */
export const missing = () => deadEnd(t("missing.page"), t("missing.page_why"));

/** @param {string} code Why there is none. */
export function noGame(code) {
  if (code !== "forbidden") return deadEnd(t("missing.game"), errorText(code));
  deadEnd(t("missing.secret"), t("missing.secret_why"), link("gold", "/daily", t("daily.title")));
}

/** One close code stands for several refusals, which the game's route tells apart. @param {string} id @param {string} code */
export async function refusedGame(id, code) {
  const here = location.pathname;
  const exact = await request("GET", `/games/${id}`).then(
    () => code,
    (error) => (error.code === "offline" ? code : error.code),
  );
  // An erased player's table is drawn again, as for anyone who watches.
  if (code === "unauthorized") return;
  if (location.pathname === here) noGame(exact);
}

/** @param {unknown} error Why a board or a list cannot be shown. @param {string} start The address of its beginning. */
export function refusedList(error, start) {
  if (!(error instanceof Refusal)) throw error;
  const own = { not_found: t("missing.day"), bad_request: errorText("no_such_page") }[error.code];
  deadEnd(t("missing.list"), own ?? errorText(error.code), link("gold", start, t("missing.start")));
}

/** @param {string} title @param {string} why @param {HTMLElement} way What to do instead. */
export function deadEnd(title, why, way = newGameButton()) {
  const home = link("raised", "/", t("home"));
  framed(title, "narrow", el("div", "duel", avatar("cat")), el("h1", "", title), el("p", "", why), way, home);
}
