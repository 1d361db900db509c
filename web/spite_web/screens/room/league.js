// Seasons and leagues: starting one, a league's table, and whom you have still to play.

import { read } from "../../connection/api.js";
import { askRoom } from "../../connection/rooms.js";
import { lines, panel, rows } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { openSheet } from "../../shell/sheet.js";
import { load, onChange, taskButton } from "../../shell/tasks.js";
import { draft, link } from "../../ui/controls.js";
import { button, el } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { editionOf, faceIn, isYou, seasonName, winnersText } from "../../widgets/members.js";
import { NAME_INPUT } from "../../widgets/name.js";
import { standingsTable } from "../../widgets/standings.js";
import { numberRow } from "../../widgets/terms.js";
import { deal, realCards } from "./next.js";

const MOST_ROWS = 5;

/** @param {LiveRoom} latest @param {boolean} isLeague */
export function askSeason(latest, isLeague) {
  const name = draft();
  let meetings = 1;
  async function start() {
    const body = { name: name.text.trim() || undefined, meetings: isLeague ? meetings : undefined };
    await askRoom("POST /rooms/{id}/seasons", { id: latest().id, body });
    sheet.close();
  }
  const sheet = openSheet(t(isLeague ? "league.new" : "league.new_season"), () => [
    isLeague && el("p", "", t("league.how")),
    el("p", "", t("league.season_how")),
    el("label", "field", t("league.name"), el("input", { ...NAME_INPUT, ...name.typed })),
    isLeague && numberRow(t("league.meetings"), "", [1, 2, 3, 4], meetings, String, (count) => (meetings = count)),
    taskButton("gold", start, t("league.start")),
  ]);
}

/** The present season while it is a league, kept up to date. @param {LiveRoom} latest @param {AbortSignal} signal */
export function followLeague(latest, signal) {
  const league = load(async () => {
    const { id, season } = latest();
    const number = String(season.number);
    return season.meetings ? read("GET /rooms/{id}/seasons/{number}", { id, number }, signal) : undefined;
  });
  onChange(signal, () => editionOf(latest()), league.reload);
  return league;
}

/** Those in first place, if anyone has won a game. @param {Api.SeasonSummary} season */
export const championsOf = ({ standings }) => standings.filter(({ place, wins }) => place === 1 && wins > 0);

/** @param {LiveRoom} latest @param {Api.SeasonView} [league] */
export function leaguePanel(latest, league) {
  if (!league) return undefined;
  const isOver = league.fixtures.length > 0 && !league.fixtures.some((each) => each.to_play);
  const shown = league.standings.filter(({ id, place }, i) => i < MOST_ROWS || isYou(id) || (isOver && place === 1));
  return el(
    "section",
    "panel paper league",
    isOver &&
      el("div", { role: "status" }, el("p", "", t("league.over")), el("h2", "", winnersText(championsOf(league)))),
    standingsTable(shown, { title: league.name ? seasonName(league) : t("league.title") }),
    isOver && can(latest(), "manage") && button("raised", () => askSeason(latest, true), t("league.new")),
  );
}

/** @param {LiveRoom} latest */
export function stillToPlay(latest) {
  const room = latest();
  const due = room.members.filter((each) => each.to_play).sort((a, b) => Number(b.here) - Number(a.here));
  const own = room.games.filter(({ you }) => you !== null);

  /** @param {Api.MemberView} member */
  function action({ id, guest, ...named }) {
    const whom = el("span", "unseen", ` ${nameOf(named)}`);
    if (guest) return taskButton("raised", () => realCards(latest, id), t("league.write"), whom);
    const game = own.find(({ players }) => players.some(({ member }) => member === id));
    if (game?.status === "playing") return link("raised", `/g/${game.id}`, t("room.in_play"), whom);
    if (game) return el("span", "quiet", t("league.asked"));
    return can(room, "deal") && taskButton("raised", () => deal(room, [id]), t("league.ask"), whom);
  }
  /** @param {Api.MemberView} member */
  function item(member) {
    const left = t("league.games", { count: Number(member.to_play) });
    const about = lines(nameOf(member), left, member.here && t("running.here"));
    return el("li", { key: member.id }, el("div", "", faceIn(room, member.id), about, action(member)));
  }
  return due.length > 0 && panel(t("league.to_play"), rows(due.map(item)));
}
