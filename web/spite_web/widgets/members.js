// How a room's members are named and drawn.

import { player } from "../connection/player.js";
import { ANIMALS } from "../rules/seats.js";
import { avatar } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { listOf, nameOf, t } from "../ui/words.js";

/** @param {string | null} id */
export const isYou = (id) => id === player?.id;

let printing = false;
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    printing = event === "beforeprint";
    redraw();
  });
}

/** Whether they are called "you". On paper, which anyone may read, everyone goes by name. @param {string | null} id */
export const isAddressed = (id) => isYou(id) && !printing;

/** You first. @template {{id: string}} Member @param {{members: Member[]}} room */
export const fromYou = ({ members }) => [...members].sort((a, b) => Number(isYou(b.id)) - Number(isYou(a.id)));

/** The waiting game at which you could sit down: one that keeps you a seat, or else an open one. @param {Api.RoomView} room */
export function openTable({ games }) {
  const waiting = games.filter(({ status }) => status === "waiting");
  return (
    waiting.find(({ players }) => players.some((seat) => seat.kept_for_you)) ??
    waiting.find(({ players }) => players.some((seat) => seat.name === null && !seat.kept_for))
  );
}

/** Who sits at your table in this room, or else sat at your last one, by seat. @param {Api.RoomView} room */
function ownTable({ games, past }) {
  const game = games.find(({ you }) => you !== null);
  if (game) return game.players.map(({ member }) => member ?? null);
  return past.map(seatsOf).find((seats) => seats.some(isYou)) ?? [];
}

/** @param {Api.ScoredView} scored */
export const seatsOf = ({ players }) => players.map(({ player }) => player);

/** A member has the face that a table gives them, and those who are not at it share the faces that are left.
 * @param {Api.RoomView} room @param {string | null} id @param {(string | null)[]} seats */
export function animalIn(room, id, seats = ownTable(room)) {
  const near = Math.max(0, seats.findIndex(isYou));
  if (id && seats.includes(id)) return ANIMALS[(seats.indexOf(id) - near + seats.length) % seats.length];
  if (isYou(id)) return ANIMALS[0];
  const apart = room.members.filter((each) => !isYou(each.id) && !seats.includes(each.id));
  const at = Math.max(
    0,
    apart.findIndex((each) => each.id === id),
  );
  const taken = Math.max(0, seats.length - 1);
  return ANIMALS[1 + ((taken + at) % (ANIMALS.length - 1))];
}

/** @param {Api.RoomView} room @param {string | null} id */
export const faceIn = (room, id) => avatar(animalIn(room, id));

/** @param {{id: string, name: string}} member */
export const memberName = (member) => (isAddressed(member.id) ? t("you") : nameOf(member));

/** Who won the match with this game, if anyone did. @param {Api.ScoredView} scored */
export function matchText({ players, match: number }) {
  const champions = players.filter((each) => each.won_match);
  if (!champions.length) return undefined;
  if (champions.some(({ player }) => isYou(player))) return t("score.you_won", { number });
  return t("score.won", { name: listOf(champions.map(nameOf)), count: champions.length, number });
}

/** Isolated, like a player's name. @param {{name: string}} room */
export const roomName = ({ name }) => `\u2068${name}\u2069`;

/** Those who can be dealt a game. @param {Api.RoomView} room */
export const withDevices = ({ members }) => members.filter(({ guest }) => !guest);

/** @param {{number: number, name: string | null}} season */
export const seasonName = ({ number, name }) => (name ? roomName({ name }) : t("book.season", { number }));

/** @param {Api.Score} member */
export const hasWon = ({ wins, matches, points }) => wins + matches + points > 0;

/** Who won a game or a season. @param {(Named & {id: string | null})[]} winners */
export function winnersText(winners) {
  if (!winners.length) return t("past.draw");
  if (winners.length === 1 && isAddressed(winners[0].id)) return t("room.you_won");
  return t("room.won", { name: listOf(winners.map(nameOf)), count: winners.length });
}

/** Becomes another whenever what has been read from the room's book may be out of date. @param {Api.RoomView} room */
export const editionOf = ({ edition, members }) => JSON.stringify([edition, members.map(({ id, name }) => [id, name])]);
