// What a screen shows instead when its game, list or address is not there.

import { Refusal, request } from "../connection/api.js";
import { news } from "../connection/news.js";
import { offline } from "../platform/network.js";
import { framed, link } from "../shell/frame.js";
import { taskButton } from "../shell/navigation.js";
import { newGame } from "../shell/starting.js";
import { avatar, el, refill } from "../ui/dom.js";
import { errorText, t } from "../ui/words.js";

export const newGameButton = () => taskButton("gold", newGame, t("home.new_game"));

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
  const exact = await request("GET /games/{id}", { id }).then(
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

/** For a screen that would otherwise look live while it is not. @param {AbortSignal} signal */
export function lostLine(signal) {
  const line = el("p", { class: "lost-line", "aria-live": "polite" });
  // With no network at all, the page's own notice says so.
  const draw = () => refill(line, [news.lost, offline], () => [news.lost && !offline && t("game.reconnecting")]);
  for (const event of ["news", "network"]) addEventListener(event, draw, { signal });
  return line;
}
