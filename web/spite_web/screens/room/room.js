// A room's address: its door for a newcomer, and the room for its members.

import { read } from "../../connection/api.js";
import { news } from "../../connection/news.js";
import { followRoom } from "../../connection/rooms.js";
import { inZone } from "../../connection/zone.js";
import { homeLink, opening } from "../../shell/frame.js";
import { addressed, go, reopen } from "../../shell/navigation.js";
import { beforeDraw, every, load, onChange } from "../../shell/tasks.js";
import { draft, headline } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { redraw } from "../../ui/render.js";
import { errorText, t } from "../../ui/words.js";
import { roomName } from "../../widgets/members.js";
import { deadEnd } from "../../widgets/missing.js";
import { markRead } from "../../widgets/notes.js";
import { pushSwitch } from "../../widgets/push.js";
import { recoveryOffer } from "../../widgets/recovery.js";
import { scoreCard } from "../../widgets/score.js";
import { isUnderWay } from "../../widgets/standings.js";
import { door } from "./door.js";
import { eveningPanel } from "./evening.js";
import { openRoomMenu } from "./manage.js";
import { nextGame, ownGame } from "./next.js";
import { aboutPanel, dailyPanel, notesPanel, otherGames, pastPanel } from "./panels.js";

/** @type {PageScreen} */
export function room(signal) {
  const id = addressed();
  const found = load(() => inZone((zone) => read("GET /rooms/{id}", { id, zone }, signal)));
  const followed = followRoom(id, signal);
  const current = () => followed() ?? (found.value && "id" in found.value ? found.value : undefined);
  const latest = /** @type {LiveRoom} */ (current);
  const name = draft();
  const offer = load(async () => (current()?.played ? recoveryOffer(signal) : undefined));
  onChange(signal, () => current()?.played, offer.reload);
  onChange(
    signal,
    () => current()?.notes[0]?.id ?? (current() && 0),
    () => markRead(latest()),
  );
  onChange(
    signal,
    () => news.rooms?.some((each) => each.id === id),
    (isMember) => isMember === false && current() && reopen(),
  );
  enterAwaitedGame(id, current, signal);
  every(1000, signal, () => current()?.evening?.status === "playing" && redraw());

  return () => {
    const { value, refusal } = found;
    if (current()) return inside(latest, offer.value?.());
    if (value && !("id" in value)) return door(id, value, name);
    if (refusal) return deadEnd(t("room.missing"), errorText(refusal === "not_found" ? "room_not_found" : refusal));
    return opening(t("room.opening"));
  };
}

/** A live clock would run against someone who did not notice that their game has begun.
 * @param {string} id @param {() => Api.RoomView | undefined} current @param {AbortSignal} signal */
function enterAwaitedGame(id, current, signal) {
  let { awaited } = news;
  news.awaited = "";
  beforeDraw(signal, () => {
    const own = news.games.find((game) => game.room === id && game.status !== "over");
    if (own?.status === "waiting") awaited = own.id;
    // Someone who followed its players here came to watch it.
    const watched = current()?.games.find((game) => game.id === awaited && game.you === null);
    if ([own, watched].some((game) => game?.id === awaited && game.status === "playing")) go(`/g/${awaited}`);
  });
}

/** @param {LiveRoom} latest @param {Child} offer Of a recovery code. @returns {Drawing} */
function inside(latest, offer) {
  const room = latest();
  const filling = ownGame(room)?.status === "waiting";
  const hasScore = (room.played > 0 || (room.members.length > 1 && !filling)) && !isUnderWay(room);
  const menu = button("plain", () => openRoomMenu(latest), t("menu.title"), icon("menu"));
  const header = el("header", { key: "room" }, homeLink(), headline(roomName(room)), menu);
  const main = el(
    "main",
    "",
    el(
      "div",
      "stack",
      hasScore && scoreCard(room),
      nextGame(room),
      eveningPanel(latest),
      otherGames(room),
      pushSwitch(),
      offer,
    ),
    el("div", "stack", notesPanel(latest), dailyPanel(room), pastPanel(latest), aboutPanel(latest)),
  );
  return { title: room.name, element: el("div", "frame room", header, main), live: true };
}
