// One's own page: results, past games, the name, and the way to another device or out for good.

import { read } from "../../connection/api.js";
import { erase } from "../../connection/player.js";
import { inZone } from "../../connection/zone.js";
import { remember } from "../../platform/settings.js";
import { companyText, framed, lines, link, panel } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { confirmSheet } from "../../shell/sheet.js";
import { button, el, fill, icon } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";
import { figure, ratingChange, streakFigure } from "../../widgets/figures.js";
import { refusedList } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { pageAsked, pager } from "../../widgets/pager.js";
import { askRecovery } from "../../widgets/recovery.js";
import { offerLink, pasteButton } from "./devices.js";
import { openDevices } from "./signed.js";
import { trend } from "./trend.js";

const KINDS = ["cpu", "friend", "evening", "anyone", "daily"];
const OUTCOMES = ["win", "loss", "draw"];

/** @type {PageScreen} */
export function ownPage(_, signal) {
  const body = el("div", "stack");
  framed(t("me.page"), "prose slim", el("div", "heading", el("h1", "", t("me.page")), nameButton()), body);
  async function load() {
    const results = await inZone((zone) => read("GET /me/results", { page: pageAsked(), zone }, signal)).catch(
      (error) => (error.code === "unauthorized" ? null : Promise.reject(error)),
    );
    if (!results)
      return fill(body, el("p", "panel", t("me.nobody")), pasteButton("raised"), link("gold", "/", t("home")));
    const actions = [
      taskButton("raised", offerLink, icon("link"), t("device.title")),
      pasteButton("raised"),
      taskButton("raised", askRecovery, icon("key"), t("recovery.title")),
      taskButton("raised", openDevices, icon("list"), t("signed.title")),
      button("raised danger", askToErase, t("erase.title")),
    ];
    fill(
      body,
      standing(results),
      tallies(results),
      trend(t("rating.cpu"), results.cpu_rating_history),
      trend(t("rating.strangers"), results.rating_history),
      el("div", "items", ...actions),
      pastGames(results),
    );
  }
  const show = () => load().catch((error) => refusedList(error, "/me"));
  addEventListener("player", show, { signal });
  show();
}

/** @param {Api.Results} results */
function standing({ streak, best_streak: best, rating, cpu_rating: cpu }) {
  const board = link("", "/leaderboards?board=rating", t(rating?.provisional ? "rating.provisional" : "rating.title"));
  const rated =
    cpu && !rating ? figure(t("rating.cpu"), String(cpu.value)) : figure(board, String(rating?.value ?? "–"));
  return el(
    "div",
    "panel paper figures",
    streakFigure(t("streak.yours"), streak),
    figure(t("streak.best"), String(best)),
    rated,
  );
}

/** @param {Api.Results} results */
function tallies({ tallies, levels }) {
  const heads = OUTCOMES.map((outcome) => el("th", { scope: "col" }, t(`tally.${outcome}`)));
  /** @param {string} kind @param {string} title @param {Record<string, number>} tally */
  const row = (kind, title, tally) =>
    el("tr", kind, el("th", { scope: "row" }, title), ...OUTCOMES.map((each) => el("td", "", String(tally[each]))));
  const played = Object.entries(levels).filter(([, tally]) => Object.values(tally).some(Boolean));
  const rows = KINDS.filter((kind) => kind in tallies).flatMap((kind) => [
    row("", t(`kind.${kind}`), tallies[kind]),
    ...(kind === "cpu" ? played.map(([level, tally]) => row("level", t(`level.${level}`), tally)) : []),
  ]);
  const head = el("thead", "", el("tr", "", el("th", { scope: "col" }, t("me.against")), ...heads));
  return el("div", "panel", el("table", "tallies", head, el("tbody", "", ...rows)));
}

/** @param {Api.Results} results */
function pastGames(results) {
  const rows = results.past.map((game) => {
    const { id, at, day, kind, counted, opponent, others = [opponent], partners } = game;
    const change = game.cpu_rating_change ?? game.rating_change;
    const outcome = game.void ? "void" : game.outcome;
    const details = [t(`kind.${kind}`), dateText(day ?? at, { dateStyle: "medium" }), !counted && t("past.uncounted")];
    const about = lines(companyText(others, partners), details.filter(Boolean).join(" · "));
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
    remember({ deals: [], notes: {} });
    await go("/me", "replaceState");
  });
}
