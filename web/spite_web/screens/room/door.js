// What someone who is no member sees of a room. One tap makes them a member, and seats them if a game waits.

import { askRoom } from "../../connection/rooms.js";
import { framed, link } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { avatar, el } from "../../ui/dom.js";
import { listOf, nameOf, t } from "../../ui/words.js";
import { openTable, roomName } from "../../widgets/members.js";
import { nameField } from "../../widgets/name.js";
import { isUnderWay } from "../../widgets/standings.js";

const MOST_NAMED = 5;

/** @param {string} id @param {Api.RoomDoor} room */
export function door(id, room) {
  const { members, locked, removed, waiting, playing } = room;
  const shut = locked || removed;
  const name = nameField();
  async function join() {
    await name.save();
    const joined = await askRoom("POST /rooms/{id}/join", { id });
    // A table of their own would wait for people who are busy, or for an evening to end.
    const awaited = !isUnderWay(joined) && openTable(joined);
    if (!awaited) return go(`/r/${id}`, "replaceState");
    const game = await askRoom("POST /rooms/{id}/games", { id });
    return go(`/g/${game.id}`);
  }

  const more = members.length - MOST_NAMED;
  const names = members.slice(0, MOST_NAMED).map(nameOf);
  const about =
    more > 0 ? t("room.of_more", { names: names.join(", "), count: more }) : t("room.of", { names: listOf(names) });
  const title = members.length === 1 && !shut ? t("invite.from", { name: names[0] }) : roomName(room);
  framed(
    room.name,
    "narrow",
    el("div", "duel", avatar("cat"), avatar("mouse")),
    el("h1", "", title),
    el("p", "quiet", `${t("home.tagline")} ${t("home.free")}`),
    members.length > 1 && !shut && el("p", "", about),
    playing && !waiting && !shut && el("p", "", t("room.door_playing")),
    shut ? el("p", "panel", t(removed ? "room.removed" : "room.locked")) : name.element,
    shut
      ? link("gold", "/", t("home"))
      : taskButton("gold big", join, el("b", "", t(waiting ? "invite.join" : "room.join"))),
    el("div", "foot", link("plain", `/link?to=${id}`, t("room.been_here"))),
  );
}
