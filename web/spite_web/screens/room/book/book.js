// A room's second tab: the score book of all time, a year or a season.

import { read } from "../../../connection/api.js";
import { inZone } from "../../../connection/zone.js";
import { lines, panel, rows } from "../../../shell/frame.js";
import { can } from "../../../shell/games.js";
import { load, onChange, taskButton } from "../../../shell/tasks.js";
import { dropDown, link, segments } from "../../../ui/controls.js";
import { button, el, icon } from "../../../ui/dom.js";
import { dateText, errorText, t } from "../../../ui/words.js";
import { editionOf, hasWon, seasonName, winnersText } from "../../../widgets/members.js";
import { bookLink, spreadsheetLink } from "../downloads.js";
import { openEvenings } from "../evening.js";
import { column, roomTab } from "../frame.js";
import { championsOf } from "../league.js";
import { realCardsButton } from "../next.js";
import { figures, headToHead } from "./figures.js";
import { leadChart } from "./lead.js";
import { askOpening } from "./opening.js";
import { resultList } from "./results.js";

/** More periods than this are chosen from a list. */
const MOST_SEGMENTS = 3;

export const book = roomTab("book", (latest, signal) => {
  const { id } = latest();
  /** As the address has it: `year=2027`, `season=2`, or empty for all time. */
  let period = /\b(year|season)=\d+/.exec(location.search)?.[0] ?? "";
  const span = () => Object.fromEntries(new URLSearchParams(period));
  const opened = load(async () => {
    const [shown, given] = [period, { id, ...span() }];
    const hasSeasons = latest().season.number > 1;
    const [stats, { seasons }] = await Promise.all([
      inZone((zone) => read("GET /rooms/{id}/stats", { ...given, zone }, signal)),
      hasSeasons ? read("GET /rooms/{id}/seasons", { id }, signal) : { seasons: [] },
    ]);
    return { shown, stats, seasons };
  });
  const results = resultList(latest, span, signal);
  const [figuresOf, pairsOf] = [figures(), headToHead()];
  onChange(signal, () => editionOf(latest()), opened.reload);

  /** @param {string} chosen */
  function choose(chosen) {
    period = chosen;
    history.replaceState(history.state, "", location.pathname + (period && `?${period}`));
    scrollTo(0, 0);
    opened.reload();
    results.restart();
  }

  return () => {
    const room = latest();
    if (opened.refusal)
      return column(el("p", "panel", errorText("no_such_page")), link("gold", `/r/${id}/book`, t("book.title")));
    if (!opened.value) return column(el("p", { class: "quiet", role: "status" }, t("book.opening")));
    const { shown, stats, seasons } = opened.value;
    if (!shown && isEmpty(room, stats)) return column(emptyBook(latest));
    const periods = periodsOf(stats, seasons);
    const title = new Map(periods).get(shown) ?? shown.replace(/\D/g, "");
    const league = seasons.find(({ number, meetings }) => meetings && shown === `season=${number}`);
    return [
      column(
        periodPicker(periods, period, choose),
        figuresOf(room, stats, title, league),
        realCardsButton(latest, "gold"),
        leadChart(stats),
        pairsOf(stats),
      ),
      column(results.view(), pastSeasons(seasons, choose), tools(latest)),
    ];
  };
});

/** @param {Api.RoomView} room @param {Api.Stats} stats */
const isEmpty = ({ past, season }, { members }) => !past.length && season.number === 1 && !members.some(hasWon);

/** @param {LiveRoom} latest */
function emptyBook(latest) {
  const manages = can(latest(), "manage");
  return el(
    "section",
    "panel stack",
    el("p", "", t("book.empty")),
    manages && [el("h2", "", t("book.paper")), taskButton("gold", () => askOpening(latest), t("book.bring"))],
    realCardsButton(latest, manages ? "raised" : "gold"),
  );
}

/** Each with its name, the latest first. @param {Api.Stats} stats @param {Api.SeasonSummary[]} seasons
 * @returns {[string, string][]} */
function periodsOf({ years }, seasons) {
  /** @type {(period: string, name: string) => [string, string]} */
  const named = (period, name) => [period, name];
  return [
    named("", t("book.all_time")),
    ...years.map((year) => named(`year=${year}`, String(year))).reverse(),
    ...seasons.map((season) => named(`season=${season.number}`, seasonName(season))).reverse(),
  ];
}

/** @param {[string, string][]} periods @param {string} chosen @param {(period: string) => void} choose */
function periodPicker(periods, chosen, choose) {
  if (periods.length > MOST_SEGMENTS)
    return el("label", "row period", el("b", "", t("book.period")), dropDown(periods, chosen, choose));
  const names = new Map(periods);
  return (
    names.size > 1 && segments(t("book.period"), [...names.keys()], chosen, (each) => names.get(each), choose, "period")
  );
}

/** @param {Api.SeasonSummary[]} seasons @param {(period: string) => void} choose */
function pastSeasons(seasons, choose) {
  /** @param {Api.SeasonSummary} season */
  function item(season) {
    const { number, began, ended } = season;
    // The first season also holds whatever was played before the room was made.
    const dates = [number > 1 ? began : Number(ended), Number(ended)].map((at) =>
      dateText(at, { month: "short", year: "numeric" }),
    );
    const about = lines(seasonName(season), winnersText(championsOf(season)), [...new Set(dates)].join(" – "));
    return el(
      "li",
      { key: number },
      button("", () => choose(`season=${number}`), about, icon("next")),
    );
  }
  const past = seasons.filter(({ ended, standings }) => ended && standings.some(({ wins }) => wins)).reverse();
  return past.length > 0 && panel(t("book.seasons"), rows(past.map(item)));
}

/** @param {LiveRoom} latest */
function tools(latest) {
  const room = latest();
  return el(
    "div",
    "items",
    can(room, "manage") && taskButton("raised", () => askOpening(latest), icon("plus"), t("book.bring")),
    room.evenings > 0 && taskButton("raised", () => openEvenings(latest), icon("clock"), t("evening.all")),
    button("raised", () => print(), icon("list"), t("recovery.print")),
    spreadsheetLink(`${room.id}/results.csv`, t("book.spreadsheet")),
    bookLink(room),
  );
}
