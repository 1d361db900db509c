// The plain pages: games to watch, about, and what is not there.

import { gamesToWatch } from "../connection/api.js";
import { avatar, el, refill, stylesheet } from "../dom.js";
import { errorText, t } from "../words.js";
import { framed, gameList, link, watchedGameRow } from "./frame.js";
import { newGame } from "./home.js";
import { complain, taskButton } from "./navigation.js";

await stylesheet("prose");

const newGameButton = () => taskButton("gold", () => newGame("cpu"), t("home.new_game"));

/** @type {PageScreen} */
export function watch(_, signal) {
  const list = el("div", "panel");
  framed(t("watch.title"), "prose", el("h1", "", t("watch.title")), list, newGameButton());
  async function refresh() {
    const games = await gamesToWatch();
    refill(list, games, () => [games.length ? gameList(games, watchedGameRow) : el("p", "", t("watch.none"))]);
  }
  refresh().catch(complain);
  // Not while a row is about to be chosen: the list's order changes with every move.
  const busy = () =>
    document.hidden ||
    list.querySelector("a:focus") ||
    (matchMedia("(hover)").matches && list.querySelector("a:hover"));
  const timer = setInterval(() => busy() || refresh().catch(complain), 10_000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @type {PageScreen} */
export function about() {
  const parts = ["history", "site", "trademark"].map((name) =>
    el("section", "", el("h2", "", t(`topic.${name}.title`)), el("p", "", t(`topic.${name}.text`))),
  );
  framed(t("about.title"), "prose", el("h1", "", t("about.title")), ...parts, newGameButton());
}

/** @type {PageScreen} */
export const missing = () => deadEnd(t("missing.page"), t("missing.page_why"));

/** @param {string} code Why there is none. */
export const noGame = (code) => deadEnd(t("missing.game"), errorText(code));

/** @param {string} title @param {string} why */
function deadEnd(title, why) {
  const home = link("raised", "/", t("home"));
  framed(
    title,
    "narrow",
    el("div", "duel", avatar("cat")),
    el("h1", "", title),
    el("p", "", why),
    newGameButton(),
    home,
  );
}
