// The lists further down a room: others' games, today's daily, past games, and the facts about it.

import { askRoom } from "../../connection/rooms.js";
import { gameList, lines, link, namesText, panel } from "../../shell/frame.js";
import { complain, taskButton } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { avatar, button, el, icon } from "../../ui/dom.js";
import { linkBox, roomLink } from "../../ui/share.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { faceIn, fromYou, isYou, memberName } from "../../widgets/members.js";
import { whenText } from "../../widgets/notes.js";
import { termsText } from "../../widgets/terms.js";
import { openEvenings } from "./evening.js";
import { ownGame } from "./next.js";
import { openMembers, openRules } from "./running.js";

const MOST_RUNS = 5;
const MOST_PAST = 200;

/** @param {Api.RoomView} room */
export function otherGames(room) {
  const games = room.games.filter((game) => game !== ownGame(room) && game.status === "playing" && !game.evening);
  /** @param {Api.Summary} game */
  const row = ({ players }) => [
    el("span", "avatar", icon("eye")),
    lines(namesText(players), t("room.left", { counts: players.map((each) => each.payoff_left).join(" · ") })),
  ];
  return games.length > 0 && panel(t("home.playing_now"), gameList(games, row));
}

/** @param {Api.RoomView} room */
export function dailyPanel(room) {
  const [you] = fromYou(room);
  /** @param {Api.MemberView} member */
  const order = ({ daily }) => (daily?.won ? daily.turns : 1000 + Number(daily?.payoff_left));
  const finished = room.members.filter(({ daily }) => daily).sort((a, b) => order(a) - order(b));
  const shown = finished.filter((member, i) => i < MOST_RUNS || member === you);
  const rows = [...shown, ...(you.daily ? [] : [you])].map((member) => {
    const cells = [faceIn(room, member.id), lines(memberName(member), runText(member.daily, room.par))];
    return el(
      "li",
      "",
      link("", "/daily", ...cells, !member.daily && el("b", "go", t("room.play_daily")), icon("next")),
    );
  });
  return panel(t("room.daily"), el("ul", "games", ...rows));
}

/** @param {Api.DailyResult | null} run @param {number | null} par */
function runText(run, par) {
  if (!run) return t("room.not_played");
  if (!run.won) return t("room.fell_short", { count: run.payoff_left });
  return t(par ? "room.won_daily" : "daily.won", { count: run.turns, par: Number(par) });
}

/** @param {Api.RoomView} room */
export function pastPanel(room) {
  const count = Math.min(room.played, MOST_PAST);
  const all = count > 2 && taskButton("plain all", () => openPast(room), t("board.all", { count }), icon("next"));
  const rows = room.past.slice(0, 2).map((scored) => pastRow(room, scored));
  const heading = el("div", "heading", el("h2", "", t("me.past")), all);
  return count > 0 && el("section", "panel", heading, el("ul", "games", ...rows));
}

/** @param {Api.RoomView} room */
async function openPast(room) {
  const list = el("ul", "games");
  let page = 0;
  async function add() {
    const { past, pages } = await askRoom("GET /rooms/{id}/past", { id: room.id, page: String(page + 1) });
    page += 1;
    list.append(...past.map((scored) => pastRow(room, scored)));
    more.hidden = page >= pages;
  }
  const more = taskButton("raised", add, t("board.more"));
  await add();
  openSheet(t("me.past"), list, more);
}

/** @param {Api.RoomView} room @param {Api.ScoredView} scored */
function pastRow(room, { id, at, points, players, match }) {
  const best = players.filter(({ won }) => won);
  const names = { name: listOf(best.map(nameOf)), count: best.length };
  const yours = best.some(({ player }) => isYou(player));
  const title = !best.length ? t("past.draw") : yours ? t("room.you_won") : t("room.won", names);
  const ended = players.some((each) => each.won_match) && t("room.ended_match", { number: match });
  const face = best.length
    ? yours
      ? avatar("mouse")
      : faceIn(room, best[0].player)
    : el("span", "avatar", icon("people"));
  const rest = namesText(players.filter(({ won }) => !won));
  const against = best.length ? t("room.against", { name: rest }) : rest;
  const about = lines(title, [against, whenText(at), ended].filter(Boolean).join(" · "));
  const scored = best.some(({ total }) => total !== null);
  return el("li", "", link("", `/g/${id}/replay`, face, about, scored && el("b", "", `+${points}`), icon("next")));
}

/** @param {() => Api.RoomView} latest */
export function aboutPanel(latest) {
  const room = latest();
  const { url, qr } = roomLink(room.id);
  const here = room.members.filter(({ id, here }) => here && !isYou(id));
  const who =
    here.length > 3
      ? t("room.here_count", { count: here.length })
      : t("room.here_now", { names: listOf(here.map(nameOf)) });
  const send = () =>
    openSheet(
      t("room.link"),
      latest().locked && el("p", "warning", t("room.locked_note")),
      linkBox(t("room.link"), url, qr),
    );
  /** @param {string} symbol @param {string} title @param {Child} more @param {() => unknown} open */
  const row = (symbol, title, more, open) =>
    el("li", "", button("", open, icon(symbol), lines(title, more), icon("next")));
  return el(
    "ul",
    "panel games",
    row("people", t("room.members", { count: room.members.length }), here.length ? who : t("room.only_you"), () =>
      openMembers(latest()),
    ),
    row("list", t("room.rules"), termsText(room), () => openRules(latest())),
    room.evenings > 0 &&
      row("clock", t("evening.all"), t("evening.count", { count: room.evenings }), () =>
        openEvenings(latest()).catch(complain),
      ),
    row(
      "link",
      t("room.link"),
      room.locked ? t("room.is_locked") : el("code", "", url.replace(/^https?:../, "")),
      send,
    ),
  );
}
