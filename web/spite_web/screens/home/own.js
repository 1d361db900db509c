// Your rooms and games: whoever waits for you comes first.

import { news } from "../../connection/news.js";
import { animalOf, isYourTurn } from "../../rules/seats.js";
import { deadlineLine, lines, link, ownGameRow } from "../../shell/frame.js";
import { avatar, button, el, icon, refill } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { matchText, roomName } from "../../widgets/members.js";
import { recoveryOffer } from "../../widgets/recovery.js";

const MOST = 3;
const FACES = /** @type {const} */ (["mouse", "cat", "owl", "elephant"]);

/** The higher `urge` goes first. @typedef {{href: string, urge: number, row: Child[]}} Entry */

/** @param {HTMLElement} holder @param {AbortSignal} signal */
export function showOffer(holder, signal) {
  const offer = recoveryOffer(signal);
  holder.replaceWith(offer.element);
  return offer.look();
}

/** @param {HTMLElement} holder @param {AbortSignal} signal */
export function showOwn(holder, signal) {
  let whole = false;

  function showAll() {
    whole = true;
    draw();
    holder.querySelectorAll("a")[MOST].focus();
  }

  function draw() {
    const { games, rooms } = news;
    // A room's game would show by itself first, and then jump into its room's row.
    if (!rooms) return;
    refill(holder, [games, rooms, whole], () => {
      const entries = entriesOf(games, rooms);
      const shown = whole ? entries : entries.slice(0, MOST);
      const items = shown.map(({ href, row }) => el("li", "", link("", href, ...row, icon("next"))));
      const all =
        shown.length < entries.length &&
        button("plain all", showAll, t("board.all", { count: entries.length }), icon("down"));
      const heading = el("div", "heading", el("h2", "", t(rooms.length ? "home.own" : "home.continue")), all);
      return [items.length > 0 && el("section", "panel", heading, el("ul", "games", ...items))];
    });
  }

  addEventListener("news", draw, { signal });
  draw();
}

/** @param {Api.Summary[]} games @param {Api.RoomSummary[]} rooms */
function entriesOf(games, rooms) {
  const inRooms = rooms.map(({ id }) => games.find((game) => game.room === id && game.status !== "over"));
  const apart = games.filter((game) => !inRooms.includes(game));
  return [
    ...rooms.map((room, i) => roomEntry(room, inRooms[i])),
    ...apart.map((game) => ({ href: `/g/${game.id}`, urge: urgeOf(game), row: ownGameRow(game) })),
  ].sort((a, b) => b.urge - a.urge);
}

/** The CPU does not mind waiting, but a day closes. @param {Api.Summary} game */
function urgeOf(game) {
  if (game.rematch_offered) return 2;
  if (game.daily) return 1;
  if (game.status !== "playing" || !isYourTurn(game)) return 0;
  return game.opponent !== "cpu" ? 3 : 0;
}

/** @param {Api.RoomSummary} room @param {Api.Summary} [game] Your own there. @returns {Entry} */
function roomEntry(room, game) {
  const {
    id,
    size,
    waiting,
    leaders: [you, best],
  } = room;
  const name = room.named || size > 2 ? roomName(room) : best ? nameOf(best) : t("room.yours");
  const title = size === 2 && room.played ? `${name} · ${pointsOf(room, you)}–${pointsOf(room, best)}` : name;
  const face = size === 2 && !waiting ? avatar("cat") : chairs(room);
  if (game?.status === "playing") {
    const yours = isYourTurn(game);
    const state = el("span", yours ? "badge" : "quiet", t(yours ? "turn.yours" : "home.their_turn"));
    return {
      href: yours ? `/g/${game.id}` : `/r/${id}`,
      urge: urgeOf(game),
      row: [face, lines(title, leadText(room)), state, deadlineLine(game)],
    };
  }
  const seats = waiting && {
    taken: waiting.players.filter((each) => each.name !== null).length,
    seats: waiting.players.length,
  };
  const called = Boolean(waiting && !game);
  const row = [
    face,
    lines(title, seats ? t("invite.taken", seats) : leadText(room)),
    called && el("span", "badge", t("room.sit")),
  ];
  return { href: `/r/${id}`, urge: called ? 2 : 0, row };
}

/** The seats that are being filled, or else the first members. @param {Api.RoomSummary} room */
function chairs({ waiting, leaders }) {
  const faces = waiting
    ? waiting.players.map(({ name }, seat) => name !== null && animalOf(waiting, seat))
    : FACES.slice(0, leaders.length);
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
  const {
    size,
    leaders: [you, best],
  } = room;
  const won = wonMatch(room);
  if (won) return matchText(won);
  if (!best || !(you.points || best.points)) return t("room.members", { count: size });
  if (you.points === best.points) return t("score.level");
  return you.points > best.points ? t("score.you_lead") : t("score.leads", { name: nameOf(best) });
}
