// One's own page: what you have done, and one place for all that keeps it safe or erases it.

import { read } from "../../connection/api.js";
import { erase } from "../../connection/player.js";
import { inZone } from "../../connection/zone.js";
import { remember } from "../../platform/settings.js";
import { dotted, framed, lines, panel, row, rows } from "../../shell/frame.js";
import { namesText, othersText } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { confirmSheet } from "../../shell/sheet.js";
import { load, taskButton } from "../../shell/tasks.js";
import { fileLink, headline, link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { dateText, percentText, t } from "../../ui/words.js";
import { figure, ratingChange, streakFigure } from "../../widgets/figures.js";
import { newGameButton, noList } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { pageAsked, pager } from "../../widgets/pager.js";
import { askRecovery } from "../../widgets/recovery.js";
import { offerLink, pasteButton } from "./devices.js";
import { openDevices } from "./signed.js";
import { trend } from "./trend.js";

const KINDS = ["cpu", "friend", "here", "evening", "anyone", "daily"];
const OUTCOMES = ["win", "loss", "draw"];

/** @type {PageScreen} */
export function ownPage(signal) {
  const fetchResults = () => inZone((zone) => read("GET /me/results", { page: pageAsked(), zone }, signal));
  const loaded = load(() => Promise.all([fetchResults(), read("GET /me/progress", {}, signal)]));
  addEventListener("player", loaded.reload, { signal });
  return () => {
    const { value, refusal } = loaded;
    if (refusal && refusal !== "unauthorized") return noList(refusal, "/me");
    const nobody = [el("p", "panel", t("me.nobody")), pasteButton("raised"), link("gold", "/", t("home"))];
    const heading = el("div", "heading", headline(t("me.page")), nameButton());
    const content = refusal ? el("div", "stack", nobody) : value && sections(...value);
    return framed(t("me.page"), `prose slim ${value?.[0].total ? "with-past" : ""}`, heading, content);
  };
}

/** @param {Api.Results} results @param {Api.OwnProgress} progress */
function sections(results, progress) {
  const done = [
    standing(results, progress),
    tallies(results),
    trend(t("rating.cpu"), results.cpu_rating_history),
    trend(t("rating.strangers"), results.rating_history),
    trend(t("rating.puzzles"), progress.puzzle_rating_history),
    mistakes(progress),
  ];
  const invitation = !results.total && [el("p", "", t("me.no_games")), newGameButton()];
  return [el("div", "stack", done, invitation, safekeeping()), results.total > 0 && pastGames(results)];
}

/** @param {Record<string, number>} tally */
const gamesIn = (tally) => OUTCOMES.reduce((sum, outcome) => sum + tally[outcome], 0);

/** Only the figures that there is something to say about. @param {Api.Results} results @param {Api.OwnProgress} progress */
function standing({ tallies, streak, best_streak: best, rating }, { puzzles_solved: solved }) {
  const wins = Object.values(tallies).reduce((sum, tally) => sum + tally.win, 0);
  const games = Object.values(tallies).reduce((sum, tally) => sum + gamesIn(tally), 0);
  const board = link("", "/leaderboards?board=rating", t(rating?.provisional ? "rating.provisional" : "rating.title"));
  const figures = [
    wins > 0 && figure(t("tally.win"), String(wins)),
    games > 0 && figure(t("me.against"), String(games)),
    streak > 0 && streakFigure(t("streak.yours"), streak),
    best > streak && figure(t("streak.best"), t("streak.days", { count: best })),
    rating && figure(board, String(rating.value)),
    solved > 0 && figure(link("", "/puzzles", t("progress.solved")), String(solved)),
  ];
  return figures.some(Boolean) && el("div", "panel paper figures", figures);
}

/** What the player's reviews have found. @param {Api.OwnProgress} progress */
function mistakes({ costs, commonest, practice }) {
  const history = costs.map(({ at, cost }) => ({ at, value: cost }));
  const findings = [
    commonest && [
      el("p", "", el("b", "", t(`habit.${commonest.kind}`))),
      el("p", "quiet", t("progress.share", { count: commonest.count, total: commonest.of })),
    ],
    practice.left > 0 && link("raised", "/practice", icon("again"), t("practice.count", { count: practice.left })),
  ];
  return [
    trend(t("progress.costs"), history, { text: percentText, step: 10, note: t("progress.costs_how") }),
    findings.some(Boolean) &&
      el("section", "panel stack habit", commonest && el("h2", "", t("progress.habit")), findings),
  ];
}

function safekeeping() {
  const ways = el(
    "div",
    "items",
    taskButton("raised", offerLink, icon("link"), t("device.title")),
    pasteButton("raised"),
    taskButton("raised", openDevices, icon("list"), t("signed.title")),
    taskButton("raised", askRecovery, icon("key"), t("recovery.title")),
    fileLink("/api/me/export", true, t("me.download")),
    link("raised", "/privacy", icon("eye"), t("page.privacy.link")),
  );
  return el(
    "details",
    "panel safekeeping",
    el("summary", "plain", t("recovery.offer"), icon("down")),
    el("div", "stack", el("p", "quiet", t("recovery.why")), ways, button("plain danger", askToErase, t("erase.title"))),
  );
}

/** @param {Api.Results} results */
function tallies({ tallies, levels }) {
  const heads = OUTCOMES.map((outcome) => el("th", { scope: "col" }, t(`tally.${outcome}`)));
  /** @param {string} kind @param {string} title @param {Record<string, number>} tally */
  const line = (kind, title, tally) =>
    el("tr", kind, el("th", { scope: "row" }, title), ...OUTCOMES.map((each) => el("td", "", String(tally[each]))));
  const played = Object.entries(levels).filter(([, tally]) => gamesIn(tally));
  const body = KINDS.filter((kind) => kind in tallies && gamesIn(tallies[kind])).flatMap((kind) => [
    line("", t(`kind.${kind}`), tallies[kind]),
    ...(kind === "cpu" ? played.map(([level, tally]) => line("level", t(`level.${level}`), tally)) : []),
  ]);
  const head = el("thead", "", el("tr", "", el("th", { scope: "col" }, t("me.against")), ...heads));
  return body.length > 0 && el("div", "panel", el("table", "tallies", head, el("tbody", "", body)));
}

/** @param {Api.Results} results */
function pastGames(results) {
  const items = results.past.map((game) => {
    const { id, at, day, kind, counted, opponent, others = [opponent], partners, side } = game;
    const change = game.cpu_rating_change ?? game.rating_change;
    const outcome = game.void ? "void" : game.outcome;
    const details = dotted(
      t(`kind.${kind}`),
      dateText(day ?? at, { dateStyle: "medium" }),
      game.head_start && t("head_start.title"),
      game.on_device && t("past.on_device"),
      !(counted || side) && t("past.uncounted"),
    );
    // One who only held the device has neither won nor lost.
    const about = lines(side ? namesText([side, ...others]) : othersText(others, partners), details);
    const badge = !side && el("span", `badge ${outcome}`, t(`past.${outcome}`));
    return row(game.replay && `/g/${id}/replay`, about, change !== null && ratingChange(change), badge);
  });
  return panel(t("me.past"), [rows(items), pager(results)]);
}

function askToErase() {
  const words = { title: t("erase.title"), question: () => t("erase.sure"), no: t("erase.no"), yes: t("erase.yes") };
  confirmSheet(words, async () => {
    await erase();
    remember({ deals: [], notes: {}, parties: {} });
    await go("/me", "replaceState");
  });
}
