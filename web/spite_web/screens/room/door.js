// What someone who is no member sees of a room. One tap makes them a member, and seats them if a game waits.

import { askRoom } from "../../connection/rooms.js";
import { message } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { openTable, roomName } from "../../widgets/members.js";
import { nameField, saveName } from "../../widgets/name.js";
import { isUnderWay } from "../../widgets/standings.js";

const MOST_NAMED = 5;

/** @param {string} id @param {Api.RoomDoor} room @param {Draft} name */
export function door(id, room, name) {
  const { members, locked, removed, waiting, playing } = room;
  const shut = locked || removed;
  async function join() {
    await saveName(name);
    const joined = await askRoom("POST /rooms/{id}/join", { id });
    // A table of their own would wait for people who are busy, or for an evening to end.
    const awaited = can(joined, "deal") && !isUnderWay(joined) && openTable(joined);
    if (!awaited) return go(`/r/${id}`, "replaceState");
    const game = await askRoom("POST /rooms/{id}/games", { id });
    return go(`/g/${game.id}`);
  }

  const more = members.length - MOST_NAMED;
  const names = members.slice(0, MOST_NAMED).map(nameOf);
  const about =
    more > 0 ? t("room.of_more", { names: names.join(", "), count: more }) : t("room.of", { names: listOf(names) });
  const title = members.length === 1 && !shut ? t("invite.from", { name: names[0] }) : roomName(room);
  return message(
    ["cat", "mouse"],
    title,
    el("p", "quiet", `${t("home.tagline")} ${t("home.free")}`),
    members.length > 1 && !shut && el("p", "", about),
    playing && !waiting && !shut && el("p", "", t("room.door_playing")),
    shut ? el("p", "panel", t(removed ? "room.removed" : "room.locked")) : nameField(name),
    shut
      ? link("gold", "/", t("home"))
      : taskButton("gold big", join, el("b", "", t(waiting ? "invite.join" : "room.join"))),
    el("div", "foot", link("plain", `/link?to=${id}`, t("room.been_here"))),
  );
}
