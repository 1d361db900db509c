// One's own page: results, past games, the name, and the way to another device or out for good.

import { read } from "../../connection/api.js";
import { erase } from "../../connection/player.js";
import { inZone } from "../../connection/zone.js";
import { remember } from "../../platform/settings.js";
import { dotted, framed, lines, panel, row, rows } from "../../shell/frame.js";
import { othersText } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { confirmSheet } from "../../shell/sheet.js";
import { load, taskButton } from "../../shell/tasks.js";
import { headline, link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";
import { figure, ratingChange, streakFigure } from "../../widgets/figures.js";
import { noList } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { pageAsked, pager } from "../../widgets/pager.js";
import { askRecovery } from "../../widgets/recovery.js";
import { offerLink, pasteButton } from "./devices.js";
import { openDevices } from "./signed.js";
import { trend } from "./trend.js";

const KINDS = ["cpu", "friend", "evening", "anyone", "daily"];
const OUTCOMES = ["win", "loss", "draw"];

/** @type {PageScreen} */
export function ownPage(signal) {
  const loaded = load(() => inZone((zone) => read("GET /me/results", { page: pageAsked(), zone }, signal)));
  addEventListener("player", loaded.reload, { signal });
  return () => {
    const { value: results, refusal } = loaded;
    if (refusal && refusal !== "unauthorized") return noList(refusal, "/me");
    const nobody = [el("p", "panel", t("me.nobody")), pasteButton("raised"), link("gold", "/", t("home"))];
    const heading = el("div", "heading", headline(t("me.page")), nameButton());
    return framed(
      t("me.page"),
      "prose slim",
      heading,
      el("div", "stack", refusal ? nobody : results && sections(results)),
    );
  };
}

/** @param {Api.Results} results */
const sections = (results) => [
  standing(results),
  tallies(results),
  trend(t("rating.cpu"), results.cpu_rating_history),
  trend(t("rating.strangers"), results.rating_history),
  el(
    "div",
    "items",
    taskButton("raised", offerLink, icon("link"), t("device.title")),
    pasteButton("raised"),
    taskButton("raised", askRecovery, icon("key"), t("recovery.title")),
    taskButton("raised", openDevices, icon("list"), t("signed.title")),
    button("raised danger", askToErase, t("erase.title")),
  ),
  pastGames(results),
];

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
  const line = (kind, title, tally) =>
    el("tr", kind, el("th", { scope: "row" }, title), ...OUTCOMES.map((each) => el("td", "", String(tally[each]))));
  const played = Object.entries(levels).filter(([, tally]) => Object.values(tally).some(Boolean));
  const body = KINDS.filter((kind) => kind in tallies).flatMap((kind) => [
    line("", t(`kind.${kind}`), tallies[kind]),
    ...(kind === "cpu" ? played.map(([level, tally]) => line("level", t(`level.${level}`), tally)) : []),
  ]);
  const head = el("thead", "", el("tr", "", el("th", { scope: "col" }, t("me.against")), ...heads));
  return el("div", "panel", el("table", "tallies", head, el("tbody", "", body)));
}

/** @param {Api.Results} results */
function pastGames(results) {
  const items = results.past.map((game) => {
    const { id, at, day, kind, counted, opponent, others = [opponent], partners } = game;
    const change = game.cpu_rating_change ?? game.rating_change;
    const outcome = game.void ? "void" : game.outcome;
    const details = [t(`kind.${kind}`), dateText(day ?? at, { dateStyle: "medium" }), !counted && t("past.uncounted")];
    const about = lines(othersText(others, partners), dotted(...details));
    const badge = el("span", `badge ${outcome}`, t(`past.${outcome}`));
    return row(game.replay && `/g/${id}/replay`, about, change !== null && ratingChange(change), badge);
  });
  return panel(t("me.past"), [items.length ? rows(items) : el("p", "quiet", t("me.no_games")), pager(results)]);
}

function askToErase() {
  const words = { title: t("erase.title"), question: () => t("erase.sure"), no: t("erase.no"), yes: t("erase.yes") };
  confirmSheet(words, async () => {
    await erase();
    remember({ deals: [], notes: {} });
    await go("/me", "replaceState");
  });
}
