// What a room's three tabs share: the door for a newcomer, and for a member the header, the menu and the tabs.

import { read } from "../../connection/api.js";
import { news } from "../../connection/news.js";
import { player } from "../../connection/player.js";
import { followRoom } from "../../connection/rooms.js";
import { inZone } from "../../connection/zone.js";
import { homeLink, opening } from "../../shell/frame.js";
import { addressed, reopen } from "../../shell/navigation.js";
import { load, onChange } from "../../shell/tasks.js";
import { draft, headline } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { errorText, t } from "../../ui/words.js";
import { roomName } from "../../widgets/members.js";
import { deadEnd } from "../../widgets/missing.js";
import { door } from "./door.js";
import { openRoomMenu } from "./manage.js";

const TABS = {
  play: { path: "", words: "running.play" },
  book: { path: "/book", words: "book.title" },
  people: { path: "/people", words: "people.title" },
};

/** The room as the last tab showed it, so that a change of tab does not wait for the server.
 * @type {{room: Api.RoomView, reader?: string} | undefined} */
let shown;

/**
 * @param {keyof typeof TABS} tab
 * @param {(latest: LiveRoom, signal: AbortSignal) => () => Child} setUp Is called once the reader is known to be a member.
 * @returns {PageScreen}
 */
export const roomTab = (tab, setUp) => (signal) => {
  const id = addressed();
  const found = load(() => inZone((zone) => read("GET /rooms/{id}", { id, zone }, signal)));
  const followed = followRoom(id, signal);
  const isMember = () => news.rooms?.some((each) => each.id === id);
  const before = shown?.room.id === id && shown.reader === player?.id && isMember() ? shown.room : undefined;
  const current = () => followed() ?? (found.value && "id" in found.value ? found.value : before);
  const name = draft();
  /** @type {(() => Child) | undefined} */
  let view;
  signal.addEventListener("abort", () => {
    if (addressed() !== id) shown = undefined;
  });
  onChange(signal, isMember, (is) => is === false && current() && reopen());

  return () => {
    const room = current();
    const { value, refusal } = found;
    if (room) {
      const latest = /** @type {LiveRoom} */ (current);
      shown = { room, reader: player?.id };
      view ??= setUp(latest, signal);
      return inside(latest, tab, view());
    }
    if (value && !("id" in value)) return door(id, value, name);
    if (refusal) return deadEnd(t("room.missing"), errorText(refusal === "not_found" ? "room_not_found" : refusal));
    return opening(t("room.opening"));
  };
};

/** @param {LiveRoom} latest @param {keyof typeof TABS} tab @param {Child} content @returns {Drawing} */
function inside(latest, tab, content) {
  const room = latest();
  const menu = button("plain", () => openRoomMenu(latest), t("menu.title"), icon("menu"));
  const header = el("header", { key: "room" }, homeLink(), headline(roomName(room)), menu);
  const tabs = Object.entries(TABS).map(([name, { path, words }]) =>
    el("a", { href: `/r/${room.id}${path}`, "aria-current": name === tab && "page" }, t(words)),
  );
  return {
    title: tab === "play" ? room.name : `${t(TABS[tab].words)} · ${room.name}`,
    element: el("div", `frame room on-${tab}`, header, el("nav", "room-tabs", tabs), el("main", "", content)),
    live: true,
  };
}

/** One of a tab's columns, which stand side by side on a wide screen. @param {...Child} panels */
export const column = (...panels) => el("div", "stack", panels);
