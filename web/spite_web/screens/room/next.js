// Your game in a room, or the way to the next one. It has the room's one gold button.

import { askRoom } from "../../connection/rooms.js";
import { rosterOf } from "../../connection/rosters.js";
import { lazy } from "../../platform/loading.js";
import { isYourTurn, others, ownEntry } from "../../rules/seats.js";
import { can, cardsToGo, deadlineLine, freeSeats, fullName, namesText } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { roomLink } from "../../ui/share.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { isYou, openTable, withDevices } from "../../widgets/members.js";
import { askWhoPlays } from "../../widgets/one-device.js";
import { leaveButton, seating } from "../../widgets/seating.js";
import { isUnderWay } from "../../widgets/standings.js";
import { termsText } from "../../widgets/terms.js";
import { guestButton } from "./guests.js";

const MOST_NAMED = 3;

/** One in play comes before any that wait. @param {Api.RoomView} room */
export function ownGame({ games }) {
  const own = games.filter((game) => game.you !== null && (game.opponent === "here" || !ownEntry(game)?.forfeited));
  return own.find(({ status }) => status === "playing") ?? own[0];
}

/** @param {Api.RoomView} room @param {string[]} [members] Those to play, if it matters. */
export async function deal({ id }, members) {
  const body = /** @type {Api.NewDeal} */ ({ with: members });
  const game = await askRoom("POST /rooms/{id}/games", { id, body });
  await go(`/g/${game.id}`);
}

/** @param {LiveRoom} latest @param {string} [opponent] */
export const realCards = async (latest, opponent) =>
  (await lazy("screens/room/book/real-cards.js")).askResult(latest, opponent);

/** @param {LiveRoom} latest @param {string} kind */
export const realCardsButton = (latest, kind) => taskButton(kind, () => realCards(latest), t("book.real"));

/** @param {LiveRoom} latest */
export function nextGame(latest) {
  const room = latest();
  const own = ownGame(room);
  const otherWays =
    !isUnderWay(room) && el("div", "pair", hereButton(latest, "raised"), realCardsButton(latest, "raised"));
  if (own?.opponent === "here") return [atThisDevice(own), otherWays];
  if (own) return [own.status === "waiting" ? filling(room, own) : inPlay(own), otherWays];
  // During an evening, the gold button is the evening's.
  if (isUnderWay(room) || !can(room, "deal")) return undefined;
  const onlyGuests = room.members.length > 1 && withDevices(room).length === 1;
  return onlyGuests ? [hereButton(latest, "gold"), realCardsButton(latest, "raised")] : dealing(room, otherWays);
}

/** @param {LiveRoom} latest @param {string} kind */
function hereButton(latest, kind) {
  const ask = () =>
    askWhoPlays(
      () => [rosterOf(latest())],
      latest().id,
      () => guestButton(latest()),
    );
  return button(kind, ask, t("party.title"));
}

/** @param {Api.Summary} game */
const atThisDevice = ({ id, players }) =>
  el(
    "section",
    "panel stack",
    el("div", "legend", el("h2", "", t("room.in_play")), el("span", "quiet", t("kind.here"))),
    el(
      "p",
      "quiet",
      t("room.left", { counts: players.map((each) => `${fullName(each)} ${each.payoff_left}`).join(", ") }),
    ),
    link("gold", `/g/${id}`, icon("play"), t("home.continue")),
  );

/** Those who ask you for a game, besides the one that the gold button answers. @param {Api.RoomView} room */
export function invitations(room) {
  const answered = ownGame(room) ? undefined : openTable(room);
  const asking = room.games.filter((game) => game !== answered && game.status === "waiting" && asksYou(game));
  return asking.map((game) =>
    el(
      "section",
      { class: "panel stack calling", key: game.id },
      el("p", "", invitingText(room, game)),
      taskButton("raised", () => deal(room, othersAt(game)), t("room.sit")),
    ),
  );
}

/** @param {Api.Summary} game */
const asksYou = ({ players }) => players.some((seat) => seat.kept_for_you);

/** @param {Api.Summary} game */
const othersAt = ({ players }) => players.flatMap(({ member }) => (member && !isYou(member) ? member : []));

/** @param {Api.RoomView} room @param {Api.Summary} game */
function filling(room, game) {
  const count = freeSeats(game);
  // In a room that has just enough members, it is plain who is missing.
  const seated = game.players.map(({ member }) => member);
  const kept = game.players.flatMap(({ kept_for: name }) => (name ? { name } : []));
  const absent = kept.length ? kept : withDevices(room).filter((each) => !each.playing && !seated.includes(each.id));
  const unnamed = game.players.length === 2 ? t("invite.waiting") : t("invite.more", { count });
  const words = absent.length === count ? t("room.waiting_for", { name: listOf(absent.map(nameOf)), count }) : unnamed;
  return el(
    "section",
    "filling",
    el("div", "", el("h2", { "aria-live": "polite" }, words), el("p", "quiet", termsText(room))),
    seating(game, game.host_away, absent.length < count && roomLink(room.id)),
    leaveButton(game),
  );
}

/** @param {Api.RoomView} room @param {Child} otherWays To play at one device, or to write in a game. */
function dealing(room, otherWays) {
  const waiting = openTable(room);
  // With nobody to play, they most likely want to watch.
  const on = !waiting && !freeMembers(room).length && room.games.find(({ status }) => status === "playing");
  return el(
    "section",
    "panel stack",
    on && el("p", "", t("room.game_on", { name: namesText(on.players) })),
    on && link("gold", `/g/${on.id}`, icon("eye"), t("home.watch")),
    el("p", on ? "quiet" : "", invitingText(room, waiting)),
    taskButton(on ? "raised" : "gold", () => deal(room), t(waiting ? "room.sit" : "room.deal")),
    otherWays,
  );
}

/** @param {Api.Summary} game */
function inPlay(game) {
  const yours = isYourTurn(game);
  const [own, ...theirs] = cardsToGo(game);
  const named = game.partners ? theirs.map(String) : others(game).map((each, i) => `${nameOf(each)} ${theirs[i]}`);
  const values = { own, others: named.join(", "), count: theirs.length };
  const left = t(game.partners ? "room.teams_left" : "room.cards_left", values);
  const turn = yours ? t("turn.yours") : t("turn.theirs", { name: nameOf(game.players[game.turn]) });
  return el(
    "section",
    `panel stack ${yours ? "calling" : ""}`,
    el("div", "legend", el("h2", "", t("room.in_play")), el("span", yours ? "badge" : "quiet", turn)),
    el("p", "quiet", left),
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
  const isHere = room.members.some(({ id, here }) => here && seated?.some(({ member }) => member === id));
  if (waiting && asksYou(waiting) && there.length === 1) return t("league.asks", values);
  if (seated) return t(isHere ? "room.waits" : "room.dealt_away", values);
  if (there.length > MOST_NAMED) return t("room.many_here", values);
  return there.length
    ? t("room.here", values)
    : t(room.members.some(({ playing }) => playing) ? "room.nobody_free" : "room.nobody_here");
}
