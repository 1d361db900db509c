// A sheet is a dialog with a title and a way out.

import { button, el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { Dialog } from "./dialogs.js";
import { beforeDraw, taskButton } from "./tasks.js";

/** @import { Dialog as Sheet } from "./dialogs.js" */

/**
 * @typedef {object} SheetOptions
 * @property {string | (() => string)} [kind] More classes.
 * @property {(sheet: Sheet) => Child} [pinned] Stays in sight below what scrolls, as a long form's button should.
 * @property {() => unknown} [stays] The sheet closes by itself once this is false.
 */

/** @param {string} title @param {(sheet: Sheet) => Child} content @param {SheetOptions} options */
export function openSheet(title, content, { kind = "", pinned, stays } = {}) {
  const sheet = new Dialog(() => ({
    kind: `sheet ${typeof kind === "string" ? kind : kind()}`,
    label: title,
    content: [
      el("div", "top", el("h2", "", title), button("plain", sheet.close, icon("close"), t("close"))),
      el("div", "body", content(sheet)),
      pinned && el("div", "pinned", pinned(sheet)),
    ],
  }));
  if (stays) beforeDraw(sheet.signal, () => stays() || sheet.close());
  return sheet;
}

/** A button that closes its sheet, and then opens something else.
 * @param {Sheet} sheet @param {string} symbol @param {string} label @param {() => unknown} open */
export function menuItem(sheet, symbol, label, open, kind = "raised") {
  function leave() {
    sheet.close();
    open();
  }
  return button(kind, leave, icon(symbol), label);
}

/** Asks before something that cannot be taken back.
 * @param {{title: string, question: () => string, offer?: () => Child, no?: string, yes?: string}} words @param {() => unknown} act
 * @param {SheetOptions["stays"]} [stays] */
export function confirmSheet({ title, question, offer, no = t("confirm.no"), yes = title }, act, stays) {
  async function agree() {
    await act();
    sheet.close();
  }
  const answers = () => el("div", "pair", button("raised", sheet.close, no), taskButton("raised danger", agree, yes));
  const sheet = openSheet(title, () => [el("p", "", question()), offer?.(), answers()], { stays });
}
