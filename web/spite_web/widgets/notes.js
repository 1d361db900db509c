// A room's notes: reading, writing and deleting them.

import { news } from "../connection/news.js";
import { askRoom } from "../connection/rooms.js";
import { serverNow } from "../connection/time.js";
import { remember, settings } from "../platform/settings.js";
import { notify, taskButton } from "../shell/navigation.js";
import { openSheet } from "../shell/sheet.js";
import { el, fill, icon, refill } from "../ui/dom.js";
import { dateText, t } from "../ui/words.js";
import { faceIn, isYou, memberName } from "./members.js";

const LONGEST = 280;
const COUNTED_FROM = 240;
/** Nothing in it would show. */
const BLANK = /^[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/** What has been typed and not sent, by room. It outlasts the sheet, which a game's start closes. @type {Map<string, string>} */
const drafts = new Map();

/** @param {Api.RoomView} room @param {number} most @param {(note: Api.NoteView) => Child} [beside] */
export function noteList(room, most, beside) {
  const items = room.notes.slice(0, most).map((note) => {
    const about = el(
      "p",
      "quiet",
      el("b", "", memberName({ id: note.player, name: note.name })),
      ` · ${whenText(note.at)}`,
    );
    return el("li", "", faceIn(room, note.player), el("div", "", about, noteText(note)), beside?.(note));
  });
  return items.length > 0 && el("ul", "notes", ...items);
}

/** As a node, so that no mark in it is read as one of the page's. @param {Api.NoteView} note */
const noteText = ({ text }) => el("p", { class: "written", dir: "auto" }, new Text(text));

/** @param {number} at */
export function whenText(at) {
  const isToday = new Date(at).toDateString() === new Date(serverNow()).toDateString();
  const old = serverNow() - at > 6 * 86_400_000;
  return dateText(
    at,
    isToday
      ? { hour: "numeric", minute: "2-digit", weekday: "short" }
      : old
        ? { dateStyle: "medium" }
        : { weekday: "long" },
  );
}

/** The room must be the one that is followed. @param {Api.RoomView} room */
export function openNotes(room) {
  const { id } = room;
  const input = el("textarea", { rows: 3, dir: "auto", oninput: count }, new Text(drafts.get(id) ?? ""));
  const left = el("p", { class: "quiet", role: "status" });
  const list = el("div");
  const size = () => [...input.value.trim()].length;

  function count() {
    drafts.set(id, input.value);
    fill(left, size() >= COUNTED_FROM && t("note.size", { size: size(), most: LONGEST }));
  }

  async function send() {
    if (BLANK.test(input.value)) return notify(t("note.empty"));
    if (size() > LONGEST) return notify(t("note.long", { most: LONGEST }));
    await askRoom("POST /rooms/{id}/notes", { id, body: { text: input.value } });
    drafts.delete(id);
    sheet.close();
  }

  /** @param {Api.NoteView} note */
  function deleter(note) {
    const remove = () =>
      askRoom("DELETE /rooms/{id}/notes/{note}", { id, note: String(note.id) }).then(() => input.focus());
    const allowed = isYou(note.player) || isYou(room.host);
    return allowed && taskButton("plain quiet", remove, icon("bin"), el("span", "unseen", t("note.delete")));
  }

  function draw() {
    if (!sheet.isConnected) return removeEventListener("news", draw);
    room = news.room?.id === id ? news.room : room;
    refill(list, [room.notes, room.host], () => [noteList(room, Infinity, deleter)]);
  }

  const sheet = openSheet(
    t("note.title"),
    el("label", "field", t("note.label"), input),
    left,
    taskButton("gold", send, t("share.send")),
    list,
  );
  addEventListener("news", draw);
  count();
  draw();
  input.focus();
}

/** Gives the newest note, if it has come since this browser last saw the room. @param {Api.RoomView} room */
export function markRead({ id, notes: [note] }) {
  const [read, newest] = [settings.notes[id], note?.id ?? 0];
  if (read >= newest) return undefined;
  remember({ notes: { ...settings.notes, [id]: newest } });
  return read === undefined ? undefined : note;
}
