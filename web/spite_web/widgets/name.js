// The player's name.

import { player, rename } from "../connection/player.js";
import { openSheet } from "../shell/sheet.js";
import { taskButton } from "../shell/tasks.js";
import { draft, textField } from "../ui/controls.js";
import { avatar, button, el } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";

export const NAME_INPUT = { maxlength: 32, dir: "auto" };
const OWN_NAME = { ...NAME_INPUT, autocomplete: "nickname" };

/** Shows the player's name, and lets them change it. */
export function nameButton() {
  const words = player ? [nameOf(player), el("span", "unseen", ` ${t("me.change")}`)] : t("me.choose");
  return button("plain me", askName, avatar("mouse"), el("span", "", words));
}

function askName() {
  const name = draft(player?.name);
  openSheet(t("me.title"), ({ close }) =>
    textField(
      t("me.label"),
      { ...OWN_NAME, ...name.typed, onmount: ({ target }) => target.select() },
      taskButton("gold", () => rename(name.text).then(close), t("me.save")),
    ),
  );
}

/** For a form that has more to ask. @param {Draft} name */
export const nameField = ({ typed }) =>
  el("label", "row name-row", el("b", "", t("me.title")), el("input", { ...OWN_NAME, ...typed, value: player?.name }));

/** Left empty, the name stays as it is, or is made up. @param {Draft} name */
export const saveName = async ({ text }) => text.trim() && text !== player?.name && rename(text);
