// The player's name.

import { player, rename } from "../../connection/player.js";
import { avatar, button, el } from "../../dom.js";
import { nameOf, t } from "../../words.js";
import { nameLabel } from "../frame.js";
import { taskButton } from "../navigation.js";
import { openSheet, textField } from "../sheet.js";

/** Shows the player's name, and lets them change it. */
export function nameButton() {
  const words = () => (player ? [nameOf(player), el("span", "unseen", ` ${t("me.change")}`)] : [t("me.choose")]);
  return button("plain me", askName, avatar("mouse"), nameLabel(words));
}

function askName() {
  const input = el("input", {
    type: "text",
    maxlength: 32,
    autocomplete: "nickname",
    dir: "auto",
    value: player?.name,
  });
  const save = taskButton("gold", () => rename(input.value).then(() => dialog.close()), t("me.save"));
  const dialog = openSheet(t("me.title"), ...textField(t("me.label"), input, save));
  input.focus();
  input.select();
}
