// Requests about a room, and the room that a screen follows.

import { Refusal } from "./api.js";
import { follow, news } from "./news.js";
import { asPlayer } from "./player.js";

/** These mean something else of a room than of a game. */
const OWN_CODES = ["not_found", "forbidden", "full"];

/** @type {Call} */
export async function askRoom(route, given) {
  try {
    return await asPlayer(route, given);
  } catch (error) {
    throw error instanceof Refusal && OWN_CODES.includes(error.code) ? new Refusal(`room_${error.code}`) : error;
  }
}

/** Makes you "here" in it. Gives the function that tells how it last stood. @param {string} id @param {AbortSignal} signal */
export function followRoom(id, signal) {
  /** @type {Api.RoomView | undefined} */
  let room;
  follow("room", id, signal);
  return () => (room = news.room?.id === id ? news.room : room);
}
