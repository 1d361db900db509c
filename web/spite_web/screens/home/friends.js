// "Play with friends": the sheet that makes a room. It remembers the last choices, so its one button is enough.

import { askRoom } from "../../connection/rooms.js";
import { remember, settings } from "../../platform/settings.js";
import { go } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { taskButton } from "../../shell/tasks.js";
import { draft } from "../../ui/controls.js";
import { el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { importButton } from "../../widgets/book-import.js";
import { rulesForm } from "../../widgets/house.js";
import { nameField, saveName } from "../../widgets/name.js";
import { oneDeviceButton } from "../../widgets/one-device.js";
import { paceRow } from "../../widgets/terms.js";

export function askFriends() {
  const name = draft();
  const terms = () => settings.friends ?? { rules: settings.rules, turn_seconds: null };
  /** A second try must not leave a second room. @type {string | undefined} */
  let id;

  /** @param {Partial<ReturnType<typeof terms>>} changes */
  const choose = (changes) => remember({ friends: { ...terms(), ...changes } });

  async function make() {
    await saveName(name);
    if (id) await askRoom("PATCH /rooms/{id}", { id, body: terms() });
    id ??= (await askRoom("POST /rooms", { body: terms() })).id;
    await askRoom("POST /rooms/{id}/games", { id });
    await go(`/r/${id}`);
  }

  const form = () => [
    oneDeviceButton(),
    nameField(name),
    rulesForm(terms().rules, (rules) => choose({ rules })),
    paceRow(terms().turn_seconds, (seconds) => choose({ turn_seconds: seconds })),
    importButton(),
  ];
  const pinned = () => [taskButton("gold", make, icon("link"), t("room.make")), el("p", "quiet", t("room.one_link"))];
  openSheet(t("home.friend"), form, { kind: "friends", pinned });
}
