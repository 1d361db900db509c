// A room at one of its tables: its notes, and at the end its score and the next game.

import { news, roomOf } from "../../connection/news.js";
import { askRoom, followRoom } from "../../connection/rooms.js";
import { settings } from "../../platform/settings.js";
import { isLarge } from "../../rules/seats.js";
import { link } from "../../shell/frame.js";
import { every, go, taskButton } from "../../shell/navigation.js";
import { button, el, fill, icon, refill } from "../../ui/dom.js";
import { listOf, nameOf, t, timeText } from "../../ui/words.js";
import { isYou, matchText, memberAt, seatsOf } from "../../widgets/members.js";
import { markRead, noteList, openNotes } from "../../widgets/notes.js";
import { scoreCard } from "../../widgets/score.js";
import { leaders, secondsLeft } from "../../widgets/standings.js";
import { wayOn } from "./rematch.js";

const BUBBLE_STAYS = 8000;
const BUBBLE_HOLDS = 48;
const WIN_POINTS = 5;

/** @param {import("./game.js").GameScreen} screen @param {import("../../table/table.js").Table} table @returns {GamePart} */
export function attach(screen, table) {
  const id = String(roomOf(table.view));
  /** @type {Api.RoomView | undefined} */
  let room;
  /** Kept once seen, since a busy room's latest results move on. @type {Api.ScoredView | undefined} */
  let scored;

  const roundClock = el("span", { class: "pill clock round", role: "timer", "aria-label": t("evening.clock") });
  if (table.view.evening) every(1000, screen.signal, () => screen.refresh());

  followRoom(id, screen.signal, (now) => {
    room = now;
    scored = now.past.find((each) => each.id === table.view.id) ?? scored;
    showNewNote(now);
    screen.refresh();
  });

  /** Someone who leaves or is removed plays their game to its end. */
  const isMember = () => news.rooms?.some((each) => each.id === id) ?? true;
  addEventListener("news", () => isMember() || screen.refresh(), { signal: screen.signal });

  /** One that was written while you were away counts too. @param {Api.RoomView} now */
  function showNewNote(now) {
    const note = markRead(now);
    if (!note || isYou(note.player) || !settings.phrases) return;
    const speaker = t("speaker", { name: nameOf(note) });
    table.quote(speaker, excerpt(note.text), BUBBLE_STAYS);
    table.announce(`${speaker} ${note.text}`);
  }

  /** @param {string} label */
  const noteButton = (label) => button("raised", () => room && openNotes(room), icon("note"), label);

  return {
    caption(view) {
      if (!view.evening || view.result) return {};
      if (view.last_turn) return { warning: [t("evening.bell"), t("evening.bell_short")] };
      if (!room?.evening || view.turn_seconds) return {};
      fill(roundClock, icon("clock"), timeText(secondsLeft(room.evening)));
      return { pill: { element: roundClock, seat: table.far[0].seat } };
    },

    panel() {
      const notes = el("div", { tabindex: 0 });
      const ways = el(
        "div",
        "items",
        link("raised", `/r/${id}`, icon("people"), t("room.ours")),
        noteButton(t("note.title")),
      );
      const panel = el("div", "room-panel");
      return screen.keepDrawn(panel, () => {
        refill(panel, isMember(), () => (isMember() ? [notes, ways] : [el("p", "quiet", t("room.not_member"))]));
        refill(notes, room?.notes[0] ?? null, () => [room && noteList(room, 1)]);
      });
    },

    ending(view, signal) {
      const [lead, main] = [el("div", "lead"), el("div", { class: "rematch", "aria-live": "polite" })];
      const parts = {
        back: link("plain", `/r/${id}`, icon("back"), t("room.ours")),
        lead,
        main,
        way: noteButton(t("note.one")),
      };
      if (!isMember()) {
        main.append(el("p", "", t("room.not_member")), link("gold", "/", t("home")));
        return { main };
      }
      if (view.evening) {
        main.append(link("gold", `/r/${id}`, t("evening.to_room")));
        const drawStandings = () => {
          const evening = room?.evening?.number === view.evening ? room?.evening : undefined;
          refill(lead, evening?.standings ?? null, () => [evening && el("div", "panel paper", leaders(evening, 3))]);
        };
        screen.changes.addEventListener("change", drawStandings, { signal });
        drawStandings();
        return parts;
      }
      /** Those who played this game with you, and can do so again. */
      function company() {
        const played = scored ? seatsOf(scored) : view.players.map((seat) => room && memberAt(room, seat)?.id);
        const members = room?.members.filter((each) => played.includes(each.id) && !isYou(each.id)) ?? [];
        return members.length < (room?.rules.seats ?? 2) ? members : [];
      }
      async function deal() {
        const same = /** @type {Api.NewDeal["with"]} */ (company().map((each) => each.id));
        await go(`/g/${(await askRoom("POST /rooms/{id}/games", { id, body: { with: same } })).id}`);
      }
      const gold = taskButton("gold", deal);
      if (view.you !== null) main.append(gold);
      function draw() {
        const result = room &&
          scored && { heading: matchText(scored) ?? headingOf(room, scored), scored, why: whyOf(view, scored) };
        refill(lead, [Boolean(room), scored, room?.members.length], () => [room && scoreCard(room, result)]);
        lead.classList.toggle("long", room?.members.length !== 2);
        const again = scored?.players.some((each) => each.won_match) && room?.match === scored.match + 1;
        const { next } = screen.connection.rematch;
        if (view.you === null)
          refill(main, next ?? null, () => [wayOn(next, link("gold", `/r/${id}`, t("room.ours")))]);
        const waiting = room?.games.flatMap(({ status, players }) => (status === "waiting" ? players : [])) ?? [];
        const seated = company().filter((each) => waiting.some((seat) => room && memberAt(room, seat) === each));
        const waits = seated.length > 0 && t("room.waits", { name: listOf(seated.map(nameOf)), count: seated.length });
        refill(gold, [again, waits], () =>
          waits
            ? [el("span", "", t("room.sit"), el("small", "", waits))]
            : [icon("again"), t(again ? "room.new_match" : "room.deal_next")],
        );
      }
      screen.changes.addEventListener("change", draw, { signal });
      draw();
      return parts;
    },
  };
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
  if (points === WIN_POINTS) return t("score.for_win", { win: WIN_POINTS });
  const values = { win: WIN_POINTS, more: points - WIN_POINTS };
  const loser = players.find(({ won }) => !won);
  if (isLarge(view) || !loser || view.result?.reason !== "payoff") return t("score.for_lead", values);
  return isYou(loser.player) ? t("score.for_yours", values) : t("score.for_cards", { ...values, name: nameOf(loser) });
}
