// What shows further down a room, when there is any: others' games, notes, and today's daily.

import { emblem, lines, panel, row, rows } from "../../shell/frame.js";
import { namesText } from "../../shell/games.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { faceIn, fromYou, memberName } from "../../widgets/members.js";
import { noteList, openNotes } from "../../widgets/notes.js";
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
  const notes = noteList(latest(), 2);
  return notes && el("section", "panel stack", el("h2", "", t("note.title")), notes, write);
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
  return finished.length > 0 && panel(t("room.daily"), rows(items));
}

/** @param {Api.DailyResult | null} run @param {number | null} par */
function runText(run, par) {
  if (!run) return t("room.not_played");
  if (!run.won) return t("room.fell_short", { count: run.payoff_left });
  return t(par ? "room.won_daily" : "daily.won", { count: run.turns, par: Number(par) });
}
