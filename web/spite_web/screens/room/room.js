// A room's address: its door for a newcomer, and the room for its members.

import { Refusal, read } from "../../connection/api.js";
import { news } from "../../connection/news.js";
import { followRoom } from "../../connection/rooms.js";
import { inZone } from "../../connection/zone.js";
import { framed, link } from "../../shell/frame.js";
import { go, redraw, setTitle } from "../../shell/navigation.js";
import { button, el, icon, refill } from "../../ui/dom.js";
import { errorText, t } from "../../ui/words.js";
import { animalIn, roomName } from "../../widgets/members.js";
import { deadEnd, lostLine } from "../../widgets/missing.js";
import { markRead, noteList, openNotes } from "../../widgets/notes.js";
import { pushSwitch } from "../../widgets/push.js";
import { recoveryOffer } from "../../widgets/recovery.js";
import { scoreCard } from "../../widgets/score.js";
import { isUnderWay } from "../../widgets/standings.js";
import { door } from "./door.js";
import { eveningPanel } from "./evening.js";
import { nextGame, ownGame } from "./next.js";
import { aboutPanel, dailyPanel, otherGames, pastPanel } from "./panels.js";
import { openRoomMenu } from "./running.js";

/** @type {PageScreen} */
export function room(_, signal) {
  const id = location.pathname.split("/")[2];
  /** @type {((room: Api.RoomView) => void) | undefined} */
  let draw;
  let listed = false;

  /** @param {Api.RoomView} now */
  function show(now) {
    draw ??= enter(now, signal);
    draw(now);
    // Someone who followed its players here came to watch it.
    if (now.games.some((game) => game.id === awaited && game.you === null && game.status === "playing")) enterGame();
  }

  function enterGame() {
    go(`/g/${awaited}`);
    awaited = "";
  }

  /** A live clock would run against someone who did not notice that their game has begun. */
  let { awaited } = news;
  news.awaited = "";
  function look() {
    const own = news.games.find((game) => game.room === id && game.status !== "over");
    if (own?.status === "waiting") awaited = own.id;
    else if (own?.id === awaited) return enterGame();
    const isMember = Boolean(news.rooms?.some((each) => each.id === id));
    if (listed && news.rooms && !isMember) return void redraw();
    listed ||= isMember;
  }

  framed(undefined, "narrow", el("h1", "opening", t("room.opening")));
  followRoom(id, signal, show);
  addEventListener("news", look, { signal });
  look();
  inZone((zone) => read("GET /rooms/{id}", { id, zone }, signal)).then(
    (found) => draw || ("id" in found ? show(found) : door(id, found)),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      deadEnd(t("room.missing"), errorText(error.code === "not_found" ? "room_not_found" : error.code));
    },
  );
}

/** Gives the function that draws it. Each part is drawn again only if it has changed. @param {Api.RoomView} room @param {AbortSignal} signal */
function enter(room, signal) {
  const title = el("h1");
  const [score, games, notes, daily, past, about] = Array.from({ length: 6 }, () => el("div"));
  const next = nextGame(room.id);
  const evening = eveningPanel(signal);
  const offer = recoveryOffer(signal);
  const write = button("raised", () => openNotes(room), icon("note"), t("note.write"));
  const menu = button("plain", () => openRoomMenu(room), t("menu.title"), icon("menu"));
  framed(
    undefined,
    "room",
    el("div", "stack", score, next.element, evening.element, games, pushSwitch(), offer.element),
    el("div", "stack", el("section", "panel stack", el("h2", "", t("note.title")), notes, write), daily, past, about),
  );
  const header = /** @type {HTMLElement} */ (document.querySelector(".frame > header"));
  header.replaceChildren(link("plain", "/", icon("home"), t("home")), title, menu);
  header.after(lostLine(signal));
  title.tabIndex = -1;
  title.focus();
  let played = 0;

  /** @param {Api.RoomView} now */
  return (now) => {
    room = now;
    const { members, name, match, match_target: target } = now;
    const names = members.map((each) => [each.id, each.name, each.namesake, animalIn(now, each.id)]);
    setTitle(name);
    refill(title, name, () => [roomName(now)]);
    const scores = members.map(({ points, matches, wins }) => [points, matches, wins]);
    const filling = ownGame(now)?.status === "waiting";
    const scored = (now.played > 0 || (members.length > 1 && !filling)) && !isUnderWay(now);
    refill(score, [names, scores, match, target, scored], () => [scored && scoreCard(now)]);
    next.show(now);
    evening.show(now);
    refill(games, now.games, () => [otherGames(now)]);
    refill(notes, [names, now.notes.slice(0, 2)], () => [noteList(now, 2)]);
    refill(daily, [names, members.map((each) => each.daily), now.par], () => [dailyPanel(now)]);
    refill(past, [names, now.past, now.played], () => [pastPanel(now)]);
    const facts = [names, members.map(({ here }) => here), now.rules, now.turn_seconds, now.locked, now.evenings];
    refill(about, facts, () => [aboutPanel(() => room)]);
    markRead(now);
    if (now.played > played) offer.look();
    played = now.played;
  };
}
