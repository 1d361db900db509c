// A dialog over the screen, and the rows of the forms in one.

import { button, el, icon } from "../dom.js";
import { t } from "../words.js";
import { taskButton } from "./navigation.js";

/** Opens a modal dialog, which is removed when it closes. @param {string} kind @param {string} label @param {...Child} content */
export function openDialog(kind, label, ...content) {
  const dialog = el(
    "dialog",
    { class: kind, "aria-label": label, onclose: ({ target }) => target.remove() },
    ...content,
    el("div", { role: "alert" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog with a title and a way out. @param {string} title @param {...Child} content */
export function openSheet(title, ...content) {
  const top = el(
    "div",
    "top",
    el("h2", "", title),
    button("plain", () => dialog.close(), icon("close"), t("close")),
  );
  const dialog = openDialog("sheet", title, top, el("div", "body", ...content));
  // Only the backdrop is the dialog itself: its content covers the rest.
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail === 1 && dialog.close());
  return dialog;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} change */
export function toggle(label, checked, change) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange: ({ target }) => change(target.checked),
  });
  return el("label", "row", label, input);
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("div", "field", el("span", { "aria-hidden": "true" }, label), control);

/** Asks before something that cannot be taken back.
 * @param {{title: string, question: string, no: string, yes: string}} words @param {() => unknown} deed */
export function confirmSheet({ title, question, no, yes }, deed) {
  async function agree() {
    await deed();
    sheet.close();
  }
  const answers = [button("raised", () => sheet.close(), no), taskButton("raised danger", agree, yes)];
  const sheet = openSheet(title, el("p", "", question), el("div", "pair", ...answers));
}
