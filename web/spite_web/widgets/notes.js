// A room's notes: reading, writing and deleting them.

import { askRoom } from "../connection/rooms.js";
import { serverNow } from "../connection/time.js";
import { boot, remember, settings } from "../platform/settings.js";
import { can } from "../shell/games.js";
import { notify } from "../shell/notice.js";
import { openSheet } from "../shell/sheet.js";
import { taskButton } from "../shell/tasks.js";
import { el, icon } from "../ui/dom.js";
import { afterDraw } from "../ui/render.js";
import { dateText, t } from "../ui/words.js";
import { faceIn, isYou, memberName } from "./members.js";

const LONGEST = boot.longest_note;
const COUNTED_FROM = LONGEST - 40;
/** Nothing in it would show. */
const BLANK = /^[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/** What has been typed and not sent, by room. It outlasts the sheet, which a game's start closes. @type {Map<string, string>} */
const drafts = new Map();

/** @param {Api.RoomView} room @param {number} most @param {(note: Api.NoteView) => Child} [beside] */
export function noteList(room, most, beside) {
  const items = room.notes.slice(0, most).map((note) => {
    const author = el("b", "", memberName({ id: note.player, name: note.name }));
    const about = el("p", "quiet", author, ` · ${whenText(note.at)}`);
    return el("li", { key: note.id }, faceIn(room, note.player), el("div", "", about, noteText(note)), beside?.(note));
  });
  return items.length > 0 && el("ul", "notes", ...items);
}

/** As a node, so that no mark in it is read as one of the page's. @param {Api.NoteView} note */
const noteText = ({ text }) => el("p", { class: "written", dir: "auto" }, new Text(text));

/** @param {number} at */
export function whenText(at) {
  const isToday = new Date(at).toDateString() === new Date(serverNow()).toDateString();
  const old = serverNow() - at > 6 * 86_400_000;
  if (isToday) return dateText(at, { hour: "numeric", minute: "2-digit", weekday: "short" });
  return dateText(at, old ? { dateStyle: "medium" } : { weekday: "long" });
}

/** @param {LiveRoom} latest */
export function openNotes(latest) {
  const { id } = latest();
  const begun = drafts.get(id) ?? "";
  const text = () => drafts.get(id) ?? "";
  const size = () => [...text().trim()].length;
  const focusField = () =>
    afterDraw(() => /** @type {HTMLElement | null} */ (document.querySelector("dialog textarea"))?.focus());

  async function send() {
    if (BLANK.test(text())) return notify(t("note.empty"));
    if (size() > LONGEST) return notify(t("note.long", { most: LONGEST }));
    await askRoom("POST /rooms/{id}/notes", { id, body: { text: text() } });
    drafts.delete(id);
    sheet.close();
  }

  /** @param {Api.NoteView} note */
  function deleteButton(note) {
    const remove = () => askRoom("DELETE /rooms/{id}/notes/{note}", { id, note: String(note.id) }).then(focusField);
    const allowed = isYou(note.player) || can(latest(), "manage");
    return allowed && taskButton("plain quiet", remove, icon("bin"), el("span", "unseen", t("note.delete")));
  }

  const typed = {
    rows: 3,
    dir: "auto",
    autofocus: true,
    oninput: (/** @type {any} */ { target }) => drafts.set(id, target.value),
  };
  const sheet = openSheet(t("note.title"), () => [
    el("label", "field", t("note.label"), el("textarea", typed, new Text(begun))),
    el(
      "p",
      { class: "quiet", role: "status" },
      size() >= COUNTED_FROM && t("note.size", { size: size(), most: LONGEST }),
    ),
    taskButton("gold", send, t("share.send")),
    noteList(latest(), Infinity, deleteButton),
  ]);
}

/** Gives the newest note, if it has come since this browser last saw the room. @param {Api.RoomView} room */
export function markRead({ id, notes: [note] }) {
  const [read, newest] = [settings.notes[id], note?.id ?? 0];
  if (read >= newest) return undefined;
  remember({ notes: { ...settings.notes, [id]: newest } });
  return read === undefined ? undefined : note;
}
