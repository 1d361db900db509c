// Making a room from a score book's file, which another server gave.

import { Refusal } from "../connection/api.js";
import { player, rename } from "../connection/player.js";
import { askRoom } from "../connection/rooms.js";
import { boot } from "../platform/settings.js";
import { go } from "../shell/navigation.js";
import { openSheet } from "../shell/sheet.js";
import { task, taskButton } from "../shell/tasks.js";
import { dropDown, link } from "../ui/controls.js";
import { button, el } from "../ui/dom.js";
import { errorText, nameOf, t } from "../ui/words.js";

export const importButton = () => el("div", "foot", button("plain", askFile, t("room.import")));

function askFile() {
  const isNewcomer = !player;
  /** @type {Refusal | undefined} */
  let refusal;

  /** @param {File} file */
  async function send(file) {
    if (file.size > boot.largest_book) throw new Refusal("too_large");
    const { id } = await askRoom("POST /rooms/import", { body: /** @type {any} */ (file) });
    const room = /** @type {Api.RoomView} */ (await askRoom("GET /rooms/{id}", { id }));
    sheet.close();
    askWho(room, isNewcomer);
  }

  const onchange = task(async ({ target }) => {
    refusal = undefined;
    try {
      if (target.files.length) await send(target.files[0]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error;
      // Or choosing the same file again would be no change.
      target.value = "";
    }
  });

  const sheet = openSheet(t("book.import"), () => [
    el("p", "", t("book.import_how")),
    el("label", "gold file", t("book.choose_file"), el("input", { type: "file", onchange })),
    el("div", { role: "alert" }, refusal && el("p", "", causeOf(refusal))),
    refusal?.detail && el("p", { class: "note quiet detail", lang: "en" }, new Text(refusal.detail)),
  ]);
}

/** @param {Refusal} refusal */
function causeOf({ code }) {
  if (code === "too_large") return t("book.big_file");
  return code === "bad_request" || code === "bad_name" ? t("book.bad_file") : errorText(code);
}

/** Everyone in the file has come in as a guest. @param {Api.RoomView} room @param {boolean} isNewcomer They have no name yet. */
function askWho({ id, members }, isNewcomer) {
  const guests = members.filter(({ guest }) => guest);
  const options = [["", "…"], ...guests.map((each) => [each.id, nameOf(each)])];
  /** @type {Api.MemberView | undefined} */
  let chosen;
  /** @param {Api.MemberView} guest */
  async function become(guest) {
    if (isNewcomer) await rename(guest.name);
    await askRoom("POST /rooms/{id}/members/{member}/merge", {
      id,
      member: guest.id,
      body: { into: String(player?.id) },
    });
    await go(`/r/${id}/book`);
  }
  openSheet(t("book.imported"), () => {
    const guest = chosen;
    const picker = dropDown(options, guest?.id ?? "", (member) => (chosen = guests.find((each) => each.id === member)));
    return [
      el("label", "field", el("b", "", t("book.who_you")), picker),
      guest && [
        el("p", "", t("book.who_sure", { name: nameOf(guest) })),
        taskButton("gold", () => become(guest), t("book.that_is_me")),
      ],
      link("raised", `/r/${id}/book`, t("book.none_is_me")),
    ];
  });
}
