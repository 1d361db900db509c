// The player's name.

import { asPlayer, me } from "../../connection/api.js";
import { avatar, el, fill } from "../../dom.js";
import { nameOf, t } from "../../words.js";
import { complain, taskButton } from "../navigation.js";
import { openSheet } from "../sheet.js";

/** Shows the player's name, and lets them change it. */
export function nameButton() {
  const label = el("span", "", t("me.choose"));
  /** @param {Named | null} player */
  const show = (player) => player && fill(label, nameOf(player), el("span", "unseen", ` ${t("me.change")}`));
  me().then(show, complain);
  return taskButton("plain me", () => askName(show), avatar("mouse"), label);
}

/** @param {(player: {name: string}) => void} renamed */
export async function askName(renamed) {
  const input = el("input", {
    type: "text",
    maxlength: 32,
    autocomplete: "nickname",
    dir: "auto",
    value: (await me())?.name,
  });
  async function rename() {
    renamed(await asPlayer("PATCH", "/me", { name: input.value }));
    dialog.close();
  }
  const save = taskButton("gold", rename, t("me.save"));
  input.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && save.click());
  const dialog = openSheet(t("me.title"), el("label", "field", t("me.label"), input), save);
  input.focus();
  input.select();
}
