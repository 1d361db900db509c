// Your rooms and games: whoever waits for you comes first.

import { news } from "../../connection/news.js";
import { ANIMALS, animalOf, hasPartners, isLarge, isYourTurn, others } from "../../rules/seats.js";
import { emblem, lines, panel, row, rows } from "../../shell/frame.js";
import { cardsToGo, dailyName, deadlineLine, freeSeats, othersText } from "../../shell/games.js";
import { avatar, button, el, icon } from "../../ui/dom.js";
import { afterDraw } from "../../ui/render.js";
import { nameOf, t } from "../../ui/words.js";
import { matchText, roomName } from "../../widgets/members.js";
import { recoveryOffer } from "../../widgets/recovery.js";

const MOST = 3;

/** The higher `priority` goes first. @typedef {{priority: number, item: Child}} Entry */

/** Here, so that home fetches it with the list. */
export const offerOfRecovery = recoveryOffer;

/** Gives its view. */
export function ownList() {
  let whole = false;

  function showAll() {
    whole = true;
    afterDraw(() => /** @type {HTMLElement} */ (document.querySelectorAll(".own a")[MOST]).focus());
  }

  return () => {
    const { games, rooms } = news;
    // A room's game would show by itself first, and then jump into its room's row.
    const items = rooms ? entriesOf(games, rooms).map(({ item }) => item) : [];
    const shown = whole ? items : items.slice(0, MOST);
    const all =
      shown.length < items.length &&
      button("plain all", showAll, t("board.all", { count: items.length }), icon("down"));
    return items.length > 0 && panel(t(rooms?.length ? "home.own" : "home.continue"), rows(shown), all);
  };
}

/** @param {Api.Summary[]} games @param {Api.RoomSummary[]} rooms */
function entriesOf(games, rooms) {
  const inRooms = rooms.map(({ id }) => games.find((game) => game.room === id && game.status !== "over"));
  const apart = games.filter((game) => !inRooms.includes(game));
  return [
    ...rooms.map((room, i) => roomEntry(room, inRooms[i])),
    ...apart.map((game) => ({ priority: priorityOf(game), item: row(`/g/${game.id}`, gameCells(game)) })),
  ].sort((a, b) => b.priority - a.priority);
}

/** @param {Api.Summary} game */
function gameCells(game) {
  if (game.status === "waiting" && game.opponent === "anyone")
    return [emblem("people"), lines(t("home.stranger"), t("search.title"))];
  if (game.status === "waiting") {
    const title = game.players[Number(game.you)].host ? t("invite.row") : t("invite.guest_row");
    return [emblem("link"), lines(title, isLarge(game) ? takenText(game) : t("invite.waiting"))];
  }
  const names = othersText(others(game), hasPartners(game));
  if (game.rematch_offered) {
    const offered = t(isLarge(game) ? "home.rematch_offered" : "home.rematch");
    return [avatar("cat"), lines(names, offered), el("span", "badge", t("rematch.title"))];
  }
  const left = t("home.to_go", { count: cardsToGo(game)[0] });
  return [avatar("cat"), lines(game.daily ? dailyName(game.daily) : names, left), turnCells(game)];
}

/** @param {Api.Summary} game */
const takenText = (game) =>
  t("invite.taken", { taken: game.players.length - freeSeats(game), seats: game.players.length });

/** @param {Api.Summary} game */
const turnCells = (game) => [
  isYourTurn(game) ? el("span", "badge", t("turn.yours")) : el("span", "quiet", t("home.their_turn")),
  deadlineLine(game),
];

/** The CPU does not mind waiting, but a day closes. @param {Api.Summary} game */
function priorityOf(game) {
  if (game.rematch_offered) return 2;
  if (game.daily) return 1;
  if (game.status !== "playing" || !isYourTurn(game)) return 0;
  return game.opponent !== "cpu" ? 3 : 0;
}

/** @param {Api.RoomSummary} room @param {Api.Summary} [game] Your own there. @returns {Entry} */
function roomEntry(room, game) {
  const { id, size, waiting } = room;
  const [you, best] = room.leaders;
  const name = room.named || size > 2 ? roomName(room) : best ? nameOf(best) : t("room.yours");
  const title = size === 2 && room.played ? `${name} · ${pointsOf(room, you)}–${pointsOf(room, best)}` : name;
  const face = size === 2 && !waiting ? avatar("cat") : chairs(room);
  if (game?.status === "playing") {
    const href = isYourTurn(game) ? `/g/${game.id}` : `/r/${id}`;
    return { priority: priorityOf(game), item: row(href, face, lines(title, leadText(room)), turnCells(game)) };
  }
  const called = waiting && !game && el("span", "badge", t("room.sit"));
  const about = lines(title, waiting ? takenText(waiting) : leadText(room));
  return { priority: called ? 2 : 0, item: row(`/r/${id}`, face, about, called) };
}

/** The seats that are being filled, or else the first members. @param {Api.RoomSummary} room */
function chairs({ waiting, leaders }) {
  const faces = waiting
    ? waiting.players.map(({ name }, seat) => name !== null && animalOf(waiting, seat))
    : ANIMALS.slice(0, leaders.length);
  return el("span", "chairs", ...faces.map((face) => (face ? avatar(face) : el("i"))));
}

/** A match that has just been won has set everyone back to 0, so its last score stands until the next game.
 * @param {Api.RoomSummary} room @param {Api.MemberPoints} member */
const pointsOf = (room, { id, points }) => wonMatch(room)?.players.find(({ player }) => player === id)?.total ?? points;

/** The game that has just won a match, unless the score was started afresh since. @param {Api.RoomSummary} room */
const wonMatch = ({ last, leaders }) =>
  last && matchText(last) && leaders.some(({ matches }) => matches) ? last : undefined;

/** @param {Api.RoomSummary} room */
function leadText(room) {
  const [you, best] = room.leaders;
  const won = wonMatch(room);
  if (won) return matchText(won);
  if (!best || !(you.points || best.points)) return t("room.members", { count: room.size });
  if (you.points === best.points) return t("score.level");
  return you.points > best.points ? t("score.you_lead") : t("score.leads", { name: nameOf(best) });
}
