// How a room's members are named and drawn.

import { player } from "../connection/player.js";
import { avatar } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";

const FACES = /** @type {const} */ (["mouse", "cat", "owl", "elephant"]);

/** @param {string | null} id */
export const isYou = (id) => id === player?.id;

/** You first. @param {Api.RoomView} room */
export const fromYou = ({ members }) => [...members].sort((a, b) => Number(isYou(b.id)) - Number(isYou(a.id)));

/** Who sits at your table in this room, or else sat at your last one, by seat. @param {Api.RoomView} room */
function ownTable({ members, games, past }) {
  const game = games.find(({ you }) => you !== null);
  if (game) return game.players.map(({ name, cpu }) => members.find((each) => !cpu && each.name === name)?.id ?? null);
  return past.map(seatsOf).find((seats) => seats.some(isYou)) ?? [];
}

/** @param {Api.ScoredView} scored */
export const seatsOf = ({ players }) => players.map(({ player }) => player);

/** A member has the face that a table gives them, and those who are not at it share the faces that are left.
 * @param {Api.RoomView} room @param {string | null} id @param {(string | null)[]} seats */
export function animalIn(room, id, seats = ownTable(room)) {
  const near = Math.max(0, seats.findIndex(isYou));
  if (id && seats.includes(id)) return FACES[(seats.indexOf(id) - near + seats.length) % seats.length];
  if (isYou(id)) return FACES[0];
  const apart = room.members.filter((each) => !isYou(each.id) && !seats.includes(each.id));
  const at = Math.max(
    0,
    apart.findIndex((each) => each.id === id),
  );
  const taken = Math.max(0, seats.length - 1);
  return FACES[1 + ((taken + at) % (FACES.length - 1))];
}

/** @param {Api.RoomView} room @param {string | null} id */
export const faceIn = (room, id) => avatar(animalIn(room, id));

/** @param {{id: string, name: string}} member */
export const memberName = (member) => (isYou(member.id) ? t("you") : nameOf(member));

/** Isolated, like a player's name. @param {{name: string}} room */
export const roomName = ({ name }) => `\u2068${name}\u2069`;
