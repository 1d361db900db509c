// A room at one of its tables: its notes, and at the end its score and the next game.

import { news, roomOf } from "../../connection/news.js";
import { askRoom, followRoom } from "../../connection/rooms.js";
import { boot, settings } from "../../platform/settings.js";
import { isLarge } from "../../rules/seats.js";
import { can } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { every, onChange, taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { patch } from "../../ui/render.js";
import { listOf, nameOf, t, timeText } from "../../ui/words.js";
import { isYou, matchText, seatsOf, withDevices } from "../../widgets/members.js";
import { markRead, noteList, openNotes } from "../../widgets/notes.js";
import { countUp, scoreCard } from "../../widgets/score.js";
import { leaders, secondsLeft } from "../../widgets/standings.js";
import { followLink } from "./rematch.js";

/** @import { GameScreen } from "./game.js" */

const BUBBLE_STAYS = 8000;
const BUBBLE_HOLDS = 48;

/** @param {GameScreen} screen @returns {GameFeature} */
export function attach(screen) {
  const id = String(roomOf(screen.view));
  const { signal } = screen;
  const current = followRoom(id, signal);
  /** Kept once seen, since a busy room's latest results move on. @type {Api.ScoredView | undefined} */
  let scored;
  /** The members at this table. @type {(string | null | undefined)[]} */
  let played = [];
  /** The share of its points that has been counted up. */
  let counted = 0;
  const roundClock = el("span", { class: "pill clock round", role: "timer", "aria-label": t("evening.clock") });
  if (screen.view.evening) every(1000, signal);

  onChange(signal, current, (room) => {
    scored = room?.past.find((each) => each.id === screen.view.id) ?? scored;
    const summary = room?.games.find((each) => each.id === screen.view.id);
    played = scored ? seatsOf(scored) : (summary?.players.map(({ member }) => member) ?? played);
    // A note that was written while you were away counts too.
    const note = room && markRead(room);
    if (!note || isYou(note.player) || !settings.phrases) return;
    const speaker = t("speaker", { name: nameOf(note) });
    screen.table.quote(speaker, excerpt(note.text), BUBBLE_STAYS);
    screen.table.announce(`${speaker} ${note.text}`);
  });

  /** Someone who leaves or is removed plays their game to its end. */
  const isMember = () => news.rooms?.some((each) => each.id === id) ?? true;
  /** @param {string} label */
  const noteButton = (label) =>
    button("raised", () => current() && openNotes(/** @type {LiveRoom} */ (current)), icon("note"), label);

  /** @param {Api.RoomView} room @param {View} view */
  function score(room, view) {
    if (view.evening)
      return room.evening?.number === view.evening && el("div", "panel paper", leaders(room.evening, 3));
    if (!scored) return scoreCard(room);
    const result = { heading: matchText(scored) ?? headingOf(room, scored), scored, why: whyOf(view, scored), counted };
    return el("div", { onmount: () => counted || countUp((share) => (counted = share)) }, scoreCard(room, result));
  }

  /** @param {View} view */
  function goldButton(view) {
    const room = current();
    if (view.evening) return link("gold", `/r/${id}`, t("evening.to_room"));
    if (can(view, "rematch") && (!room || can(room, "deal"))) return dealButton(id, view.id, played, room, scored);
    return followLink(screen.connection.rematch.next, link("gold", `/r/${id}`, t("room.ours")));
  }

  return {
    caption(view) {
      const evening = current()?.evening;
      if (!view.evening || view.result) return {};
      if (view.last_turn) return { warning: [t("evening.bell"), t("evening.bell_short")] };
      if (!evening || view.turn_seconds) return {};
      patch(roundClock, icon("clock"), timeText(secondsLeft(evening)));
      return { pill: { element: roundClock, seat: screen.table.far[0].seat } };
    },

    panel() {
      if (!isMember()) return el("p", "room-panel quiet", t("room.not_member"));
      const room = current();
      const buttons = el(
        "div",
        "items",
        link("raised", `/r/${id}`, icon("people"), t("room.ours")),
        noteButton(t("note.title")),
      );
      return el("div", "room-panel", el("div", { tabindex: 0 }, room && noteList(room, 1)), buttons);
    },

    ending(view) {
      const room = current();
      /** @param {...Child} content */
      const main = (...content) => el("div", { class: "rematch", "aria-live": "polite" }, content);
      if (!isMember()) return { main: main(el("p", "", t("room.not_member")), link("gold", "/", t("home"))) };
      return {
        back: link("plain", `/r/${id}`, icon("back"), t("room.ours")),
        lead: el("div", view.evening || room?.members.length === 2 ? "lead" : "lead long", room && score(room, view)),
        // Those who shared a device play again as they sat, which is a rematch.
        main: !(view.opponent === "here" && can(view, "rematch")) && main(goldButton(view)),
        button: noteButton(t("note.one")),
      };
    },
  };
}

/** Deals again for those who played this game with you. @param {string} id @param {string} game
 * @param {unknown[]} played Their ids, if the room has told them. @param {Api.RoomView} [room] @param {Api.ScoredView} [scored] */
function dealButton(id, game, played, room, scored) {
  const same = room ? stillThere(room, played) : [];
  async function deal() {
    const others = room && !played.length && room.played ? stillThere(room, await playersOf(id, game)) : same;
    const body = /** @type {Api.NewDeal} */ ({ with: others.map((each) => each.id) });
    await go(`/g/${(await askRoom("POST /rooms/{id}/games", { id, body })).id}`);
  }

  const waiting = room?.games.flatMap(({ status, players }) => (status === "waiting" ? players : [])) ?? [];
  const seated = same.filter((each) => waiting.some((seat) => seat.name !== null && seat.member === each.id));
  const waits = seated.length > 0 && t("room.waits", { name: listOf(seated.map(nameOf)), count: seated.length });
  if (waits) return taskButton("gold", deal, el("span", "", t("room.sit"), el("small", "", waits)));
  const isMatchWon = scored?.players.some((each) => each.won_match) && room?.match === scored.match + 1;
  return taskButton("gold", deal, icon("again"), t(isMatchWon ? "room.new_match" : "room.deal_next"));
}

/** The others among these who can be dealt a game, if they fit the room's table. @param {Api.RoomView} room @param {unknown[]} ids */
function stillThere(room, ids) {
  const members = withDevices(room).filter((each) => ids.includes(each.id) && !isYou(each.id));
  return members.length < (room.rules.seats ?? 2) ? members : [];
}

/** Of a game that is no longer among the room's latest results. @param {string} id @param {string} game */
async function playersOf(id, game) {
  for (let page = 1; ; page += 1) {
    const { past, pages } = await askRoom("GET /rooms/{id}/past", { id, page: String(page) });
    const found = past.find((each) => each.id === game);
    if (found || page >= pages) return found ? seatsOf(found) : [];
  }
}

/** The menu has the whole. @param {string} text */
function excerpt(text) {
  const letters = [...text];
  return letters.length > BUBBLE_HOLDS ? `${letters.slice(0, BUBBLE_HOLDS).join("")}…` : text;
}

/** @param {Api.RoomView} room @param {Api.ScoredView} scored */
function headingOf(room, { players, match }) {
  const own = players.find(({ player }) => isYou(player))?.total ?? 0;
  const count = room.match_target - own;
  return own && count > 0 && match === room.match ? t("score.to_go", { count }) : t("score.match", { number: match });
}

/** Where the points came from. @param {View} view @param {Api.ScoredView} scored */
function whyOf(view, { points, players }) {
  if (!players.some(({ won, total }) => won && total !== null)) return "";
  if (points === boot.win_points) return t("score.for_win", { win: boot.win_points });
  const values = { win: boot.win_points, more: points - boot.win_points };
  const loser = players.find(({ won }) => !won);
  if (isLarge(view) || !loser || view.result?.reason !== "payoff") return t("score.for_lead", values);
  return isYou(loser.player) ? t("score.for_yours", values) : t("score.for_cards", { ...values, name: nameOf(loser) });
}
