// Adding a guest: a member who has no device.

import { askRoom } from "../../connection/rooms.js";
import { openSheet } from "../../shell/sheet.js";
import { taskButton } from "../../shell/tasks.js";
import { draft, textField } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { NAME_INPUT } from "../../widgets/name.js";

/** @param {Api.RoomView} room @param {(id: string) => unknown} [added] */
export const guestButton = (room, added) =>
  button("raised", () => askGuest(room, added), icon("plus"), t("people.add_guest"));

/** For a form that needs two people. @param {Api.RoomView} room */
export const aloneNote = ({ members }) => members.length < 2 && el("p", "", t("people.alone"));

/** @param {Api.RoomView} room @param {(id: string) => unknown} [added] */
function askGuest({ id }, added) {
  const name = draft();
  async function add() {
    const guest = await askRoom("POST /rooms/{id}/members", { id, body: { name: name.text } });
    added?.(guest.id);
    sheet.close();
  }
  const sheet = openSheet(t("people.add_guest"), () => [
    el("p", "quiet", t("people.guest_how")),
    textField(t("people.guest_name"), { ...NAME_INPUT, ...name.typed }, taskButton("gold", add, t("people.add"))),
  ]);
}
