// One's own page: results, past games, the name, and the way to another device or out for good.

import { erase, me, request } from "../../connection/api.js";
import { button, el, fill, icon } from "../../dom.js";
import { remember } from "../../settings.js";
import { dateText, t } from "../../words.js";
import { figure, pageAsked, pager, ratingChange, streakFigure } from "../figures.js";
import { framed, fullName, lines, link, panel } from "../frame.js";
import { go, taskButton } from "../navigation.js";
import { refusedList } from "../pages.js";
import { confirmSheet } from "../sheet.js";
import { offerLink } from "./devices.js";
import { nameButton } from "./name.js";

const KINDS = ["cpu", "friend", "anyone", "daily"];
const OUTCOMES = ["win", "loss", "draw"];

/** @type {PageScreen} */
export function ownPage(_, signal) {
  const body = el("div", "stack");
  framed(t("me.page"), "prose slim", el("div", "heading", el("h1", "", t("me.page")), nameButton()), body);
  async function load() {
    if (!(await me())) return fill(body, el("p", "panel", t("me.nobody")), link("gold", "/", t("home")));
    /** @type {Results} */
    const results = await request("GET", `/me/results?page=${pageAsked()}`);
    const actions = [
      taskButton("raised", offerLink, icon("link"), t("device.title")),
      button("raised danger", askToErase, t("erase.title")),
    ];
    fill(body, standing(results), tallies(results), el("div", "pair", ...actions), pastGames(results));
  }
  load().catch((error) => signal.aborted || refusedList(error, "/me"));
}

/** @param {Results} results */
function standing({ streak, best_streak: best, rating }) {
  const rated = link("", "/leaderboards?board=rating", t(rating?.provisional ? "rating.provisional" : "rating.title"));
  return el(
    "div",
    "panel paper figures",
    streakFigure(t("streak.yours"), streak),
    figure(t("streak.best"), String(best)),
    figure(rated, String(rating?.value ?? "–")),
  );
}

/** @param {Results} results */
function tallies({ tallies }) {
  const heads = OUTCOMES.map((outcome) => el("th", { scope: "col" }, t(`tally.${outcome}`)));
  const rows = KINDS.map((kind) => {
    const counts = OUTCOMES.map((outcome) => el("td", "", String(tallies[kind]?.[outcome] ?? 0)));
    return el("tr", "", el("th", { scope: "row" }, t(`kind.${kind}`)), ...counts);
  });
  const head = el("thead", "", el("tr", "", el("th", { scope: "col" }, t("me.against")), ...heads));
  return el("div", "panel", el("table", "tallies", head, el("tbody", "", ...rows)));
}

/** @param {Results} results */
function pastGames(results) {
  const rows = results.past.map(({ id, at, kind, outcome, opponent, rating_change: change }) => {
    const about = lines(fullName(opponent), `${t(`kind.${kind}`)} · ${dateText(at, { dateStyle: "medium" })}`);
    const badge = el("span", `badge ${outcome}`, t(`past.${outcome}`));
    return el(
      "li",
      "",
      link("", `/g/${id}/replay`, about, change !== null && ratingChange(change), badge, icon("next")),
    );
  });
  const list = rows.length ? el("ul", "games", ...rows) : el("p", "quiet", t("me.no_games"));
  return panel(t("me.past"), list, pager(results));
}

function askToErase() {
  const words = { title: t("erase.title"), question: t("erase.sure"), no: t("erase.no"), yes: t("erase.yes") };
  confirmSheet(words, async () => {
    await erase();
    remember({ deals: [] });
    await go("/me", "replaceState");
  });
}
