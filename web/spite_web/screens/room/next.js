// Your game in a room, or the way to the next one. It has the room's one gold button.

import { asPlayer } from "../../connection/player.js";
import { askRoom } from "../../connection/rooms.js";
import { isYourTurn, others, ownEntry } from "../../rules/seats.js";
import { cardsToGo, deadlineLine, link, namesText } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { el, icon, refill } from "../../ui/dom.js";
import { roomLink } from "../../ui/share.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { isYou, memberAt, openTable } from "../../widgets/members.js";
import { seating } from "../../widgets/seating.js";
import { isUnderWay } from "../../widgets/standings.js";
import { termsText } from "../../widgets/terms.js";

const MOST_NAMED = 3;

/** @param {Api.RoomView} room */
export const ownGame = ({ games }) => games.find((game) => game.you !== null && !ownEntry(game)?.forfeited);

/** @param {string} id */
export function nextGame(id) {
  const element = el("div");
  const seats = seating(roomLink(id));
  const [waitingFor, terms] = [el("h2", { "aria-live": "polite" }), el("p", "quiet")];
  const deal = async () => go(`/g/${(await askRoom("POST /rooms/{id}/games", { id })).id}`);

  /** @param {Api.Summary} game */
  const filling = (game) =>
    el(
      "section",
      "filling",
      el("div", "", waitingFor, terms),
      seats.element,
      taskButton("plain", () => asPlayer("POST /games/{id}/withdraw", { id: game.id }), el("u", "", t("invite.leave"))),
    );

  /** @param {Api.RoomView} room */
  function show(room) {
    const own = ownGame(room);
    const focused = element.contains(document.activeElement);
    if (own?.status === "waiting") {
      const count = own.players.filter(({ name }) => name === null).length;
      // In a room that has just enough members, it is plain who is missing.
      const seated = own.players.map((seat) => memberAt(room, seat));
      const kept = own.players.flatMap(({ kept_for: name }) => (name ? { name } : []));
      const missing = kept.length ? kept : room.members.filter((each) => !each.playing && !seated.includes(each));
      const unnamed = own.players.length === 2 ? t("invite.waiting") : t("invite.more", { count });
      const named = missing.length === count;
      const words = named ? t("room.waiting_for", { name: listOf(missing.map(nameOf)), count }) : unnamed;
      refill(waitingFor, words, () => [words]);
      refill(terms, termsText(room), () => [termsText(room)]);
      refill(element, own.id, () => [filling(own)]);
      seats.show(own, { inviting: missing.length < count, hostAway: own.host_away });
    } else if (own) refill(element, own, () => [inPlay(own)]);
    else if (isUnderWay(room)) refill(element, null, () => []);
    else {
      const waiting = openTable(room);
      const words = invitingText(room, waiting);
      // With nobody to play, the likeliest wish is to watch.
      const on =
        waiting || freeMembers(room).length ? undefined : room.games.find(({ status }) => status === "playing");
      const dealing = () => taskButton(on ? "raised" : "gold", deal, t(waiting ? "room.sit" : "room.deal"));
      refill(element, [words, on?.id], () => [
        el(
          "section",
          "panel stack",
          on && el("p", "", t("room.game_on", { name: namesText(on.players) })),
          on && link("gold", `/g/${on.id}`, icon("eye"), t("home.watch")),
          el("p", on ? "quiet" : "", words),
          dealing(),
        ),
      ]);
    }
    if (focused && !element.contains(document.activeElement))
      /** @type {HTMLElement | null} */ (element.querySelector("a, button"))?.focus();
  }
  return { element, show };
}

/** @param {Api.Summary} game */
function inPlay(game) {
  const yours = isYourTurn(game);
  const [own, ...theirs] = cardsToGo(game);
  const named = game.partners ? [] : others(game).map((each, i) => `${nameOf(each)} ${theirs[i]}`);
  const turn = yours ? t("turn.yours") : t("turn.theirs", { name: nameOf(game.players[game.turn]) });
  return el(
    "section",
    `panel stack ${yours ? "calling" : ""}`,
    el("div", "legend", el("h2", "", t("room.in_play")), el("span", yours ? "badge" : "quiet", turn)),
    el(
      "p",
      "quiet",
      t(game.partners ? "room.teams_left" : "room.cards_left", { own, others: named.join(", ") || theirs[0] }),
    ),
    deadlineLine(game),
    link("gold", `/g/${game.id}`, icon("play"), t(yours ? "room.play" : "result.table")),
  );
}

/** The others who are here, and at no table. @param {Api.RoomView} room */
const freeMembers = ({ members }) => members.filter(({ id, here, playing }) => here && !playing && !isYou(id));

/** @param {Api.RoomView} room @param {Api.Summary} [waiting] */
function invitingText(room, waiting) {
  const seated = waiting?.players.filter(({ name, cpu }) => name !== null && !cpu);
  const there = seated ?? freeMembers(room);
  const values = { name: listOf(there.map(nameOf)), count: there.length };
  const isHere = seated?.some((seat) => memberAt(room, seat)?.here);
  if (seated) return t(isHere ? "room.waits" : "room.dealt_away", values);
  if (there.length > MOST_NAMED) return t("room.many_here", values);
  return there.length
    ? t("room.here", values)
    : t(room.members.some(({ playing }) => playing) ? "room.nobody_free" : "room.nobody_here");
}
