// The player's own socket, which is open on every screen. A `news` event on the window tells of each change.

import { checkNetwork, offline } from "../platform/network.js";
import { patched } from "../platform/values.js";
import { ownEntry } from "../rules/seats.js";
import { Refusal } from "./api.js";
import { learn, recheckOnceSettled, tabs } from "./player.js";
import { keepRoster, pruneRosters } from "./rosters.js";
import { Socket } from "./socket.js";
import { giveUpZone, zone } from "./zone.js";

export const news = {
  /** Your unfinished games, newest first, and those in which you are offered a rematch. @type {Api.Summary[]} */
  games: [],
  /** The last of your games to have ended. @type {Api.Summary | undefined} */
  ended: undefined,
  /** Undefined until the server has told. @type {Api.RoomSummary[] | undefined} */
  rooms: undefined,
  /** The one that is followed. @type {Api.RoomView | undefined} */
  room: undefined,
  /** The game that has just sent you to wait in its room. It may begin before the room is on show. */
  awaited: "",
  /** How many games there are to watch. */
  playing: 0,
  /** How many others wait for a stranger. */
  waiting: 0,
  /** @type {Api.DayMessage | undefined} */
  day: undefined,
  /** Your latest search for a stranger. @type {Api.SearchMessage | undefined} */
  search: undefined,
  banned: false,
  /** Whether all this may be out of date. */
  lost: false,
};

/** @typedef {{day?: string, site?: boolean, room?: string}} Topics */

/** @type {Set<Topics>} */
const subscriptions = new Set();
/** @type {Topics} */
let followed = {};
let askedIn = "";
/** @type {Socket | undefined} */
let socket;
let life = new AbortController();

export function openNews() {
  connect();
  if (offline) checkNetwork();
  tabs.addEventListener("message", ({ data }) => data.changed && connect());
  // A socket stays with the player that it was opened as, and a sleeping tab may have missed a change.
  document.addEventListener("visibilitychange", () => (document.hidden ? followed.room && ask() : connect()));
  addEventListener("player", () => {
    Object.assign(news, { games: [], rooms: undefined, room: undefined, search: undefined });
    connect();
  });
}

/** Has a day's counts, the site's, or a room told until the signal.
 * @template {keyof Topics} Topic @param {Topic} topic @param {Topics[Topic]} value @param {AbortSignal} signal */
export function follow(topic, value, signal) {
  const subscription = { [topic]: value };
  function renew() {
    followed = Object.assign({}, ...subscriptions);
    if (topic !== "site") Object.assign(news, { [topic]: undefined });
    else if (!followed.site) news.waiting = 0;
    ask();
  }
  subscriptions.add(subscription);
  renew();
  signal.addEventListener("abort", () => subscriptions.delete(subscription) && renew());
}

function ask() {
  askedIn = zone();
  // A hidden tab does not make its player "here".
  const room = document.hidden ? undefined : followed.room;
  // A search stands for as long as any page of its player's follows it.
  socket?.send({ type: "follow", ...followed, room, search: true, zone: askedIn });
  // There may be nothing to tell, and silence would be taken for a dead socket.
  socket?.send({ type: "ping" });
}

function connect() {
  life.abort();
  life = new AbortController();
  socket = new Socket("/ws/me", { message: receive, down, refused }, life.signal);
}

/** @param {Api.ServerMessage} message */
function receive(message) {
  if (offline) checkNetwork();
  if (message.type === "me") {
    ask();
    // How a search ended while the socket was down is never told.
    if (!message.games.some(({ id }) => id === news.search?.id)) news.search = undefined;
    Object.assign(news, { games: message.games, banned: false, lost: false });
    return learn(message.player);
  }
  if (message.type === "error" && message.code === "bad_message") {
    giveUpZone();
    if (zone() !== askedIn) ask();
  }
  if (message.type === "game") {
    const { game } = message;
    if (game.status === "over") news.ended = game;
    const at = news.games.findIndex(({ id }) => id === game.id);
    const listed = (game.status !== "over" && !ownEntry(game)?.forfeited) || game.rematch_offered ? [game] : [];
    news.games.splice(Math.max(at, 0), at < 0 ? 0 : 1, ...listed);
  } else if (message.type === "site") Object.assign(news, { playing: message.playing, waiting: message.waiting });
  else if (message.type === "day") news.day = message;
  else if (message.type === "search") news.search = message;
  else if (message.type === "rooms") news.rooms = message.rooms;
  else if (message.type === "room") news.room = message.room;
  else if (message.type === "room_patch" && news.room?.id === message.id) news.room = patched(news.room, message.ops);
  if (message.type === "rooms") pruneRosters(message.rooms);
  else if (message.type.startsWith("room") && news.room) keepRoster(news.room);
  dispatchEvent(new Event("news"));
}

function down() {
  checkNetwork();
  Object.assign(news, { lost: true, waiting: 0 });
  dispatchEvent(new Event("news"));
}

/** The player has been erased or banned, and a request tells which. */
async function refused() {
  const { signal } = life;
  try {
    await recheckOnceSettled();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "banned") {
      Object.assign(news, { games: [], rooms: [], banned: true });
      return void dispatchEvent(new Event("news"));
    }
  }
  setTimeout(() => signal.aborted || connect(), 5000);
}

/** Only its players are told a game's room. A member who watches finds it among their own. @param {View} view */
export const roomOf = ({ id, room }) => room ?? news.rooms?.find(({ game_ids: games }) => games.includes(id))?.id;
