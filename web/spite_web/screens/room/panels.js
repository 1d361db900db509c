// The lists further down a room: others' games, notes, today's daily, past games, and the facts about it.

import { askRoom } from "../../connection/rooms.js";
import { dotted, emblem, lines, panel, row, rows } from "../../shell/frame.js";
import { namesText } from "../../shell/games.js";
import { openSheet } from "../../shell/sheet.js";
import { taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { avatar, button, el, icon } from "../../ui/dom.js";
import { memo } from "../../ui/render.js";
import { linkBox, roomLink } from "../../ui/share.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { faceIn, fromYou, isYou, memberName } from "../../widgets/members.js";
import { noteList, openNotes, whenText } from "../../widgets/notes.js";
import { termsText } from "../../widgets/terms.js";
import { openEvenings } from "./evening.js";
import { openMembers, openRules } from "./manage.js";
import { ownGame } from "./next.js";

const MOST_RUNS = 5;

/** @param {Api.RoomView} room */
export function otherGames(room) {
  const games = room.games.filter((game) => game !== ownGame(room) && game.status === "playing" && !game.evening);
  /** @param {Api.Summary} game */
  function item({ id, players }) {
    const counts = players.map((each) => each.payoff_left).join(" · ");
    return row(`/g/${id}`, emblem("eye"), lines(namesText(players), t("room.left", { counts })));
  }
  return games.length > 0 && panel(t("home.playing_now"), rows(games.map(item)));
}

/** @param {LiveRoom} latest */
export function notesPanel(latest) {
  const write = button("raised", () => openNotes(latest), icon("note"), t("note.write"));
  return el("section", "panel stack", el("h2", "", t("note.title")), noteList(latest(), 2), write);
}

/** @param {Api.RoomView} room */
export function dailyPanel(room) {
  const [you] = fromYou(room);
  /** @param {Api.MemberView} member */
  const order = ({ daily }) => (daily?.won ? daily.turns : 1000 + Number(daily?.payoff_left));
  const finished = room.members.filter(({ daily }) => daily).sort((a, b) => order(a) - order(b));
  const shown = finished.filter((member, i) => i < MOST_RUNS || member === you);
  const items = [...shown, ...(you.daily ? [] : [you])].map((member) => {
    const about = lines(memberName(member), runText(member.daily, room.par));
    const play = !member.daily && el("b", "go", t("room.play_daily"));
    return el("li", { key: member.id }, link("", "/daily", faceIn(room, member.id), about, play, icon("next")));
  });
  return panel(t("room.daily"), rows(items));
}

/** @param {Api.DailyResult | null} run @param {number | null} par */
function runText(run, par) {
  if (!run) return t("room.not_played");
  if (!run.won) return t("room.fell_short", { count: run.payoff_left });
  return t(par ? "room.won_daily" : "daily.won", { count: run.turns, par: Number(par) });
}

/** @param {LiveRoom} latest */
export function pastPanel(latest) {
  const room = latest();
  const count = room.played;
  const all = count > 2 && taskButton("plain all", () => openPast(latest), t("board.all", { count }), icon("next"));
  return count > 0 && panel(t("me.past"), rows(room.past.slice(0, 2).map((scored) => pastRow(room, scored))), all);
}

/** @param {LiveRoom} latest */
async function openPast(latest) {
  /** @type {Api.RoomPast[]} */
  const pages = [];
  const add = async () =>
    pages.push(await askRoom("GET /rooms/{id}/past", { id: latest().id, page: String(pages.length + 1) }));
  await add();
  openSheet(t("me.past"), () => [
    rows(pages.flatMap(({ past }) => past.map((scored) => memo([scored], () => pastRow(latest(), scored))))),
    pages.length < pages[0].pages && taskButton("raised", add, t("board.more")),
  ]);
}

/** @param {Api.RoomView} room @param {Api.ScoredView} scored */
function pastRow(room, { id, at, points, players, match, replay }) {
  const best = players.filter(({ won }) => won);
  const names = { name: listOf(best.map(nameOf)), count: best.length };
  const yours = best.some(({ player }) => isYou(player));
  const title = !best.length ? t("past.draw") : yours ? t("room.you_won") : t("room.won", names);
  const ended = players.some((each) => each.won_match) && t("room.ended_match", { number: match });
  const face = yours ? avatar("mouse") : best.length ? faceIn(room, best[0].player) : emblem("people");
  const rest = namesText(players.filter(({ won }) => !won));
  const against = best.length ? t("room.against", { name: rest }) : rest;
  const about = lines(title, dotted(against, whenText(at), ended));
  const scored = best.some(({ total }) => total !== null);
  return row(replay && `/g/${id}/replay`, face, about, scored && el("b", "", `+${points}`));
}

/** @param {LiveRoom} latest */
export function aboutPanel(latest) {
  const room = latest();
  const { url, qr } = roomLink(room.id);
  const here = room.members.filter(({ id, here }) => here && !isYou(id));
  const who =
    here.length > 3
      ? t("room.here_count", { count: here.length })
      : t("room.here_now", { names: listOf(here.map(nameOf)) });
  const send = () =>
    openSheet(t("room.link"), () => [
      latest().locked && el("p", "warning", t("room.locked_note")),
      linkBox(t("room.link"), url, qr),
    ]);
  /** @param {string} symbol @param {string} title @param {Child} more @param {() => unknown} open */
  const item = (symbol, title, more, open) =>
    el(
      "li",
      "",
      taskButton("", async () => open(), icon(symbol), lines(title, more), icon("next")),
    );
  const members = t("room.members", { count: room.members.length });
  return el(
    "ul",
    "panel games",
    item("people", members, here.length ? who : t("room.only_you"), () => openMembers(latest)),
    item("list", t("room.rules"), termsText(room), () => openRules(latest)),
    room.evenings > 0 &&
      item("clock", t("evening.all"), t("evening.count", { count: room.evenings }), () => openEvenings(latest)),
    item(
      "link",
      t("room.link"),
      room.locked ? t("room.is_locked") : el("code", "", url.replace(/^https?:../, "")),
      send,
    ),
  );
}
