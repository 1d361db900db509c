// A dialog over the screen, and the rows of the forms in one.

import { button, el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { taskButton } from "./navigation.js";

/** Opens a modal dialog, which is removed when it closes. @param {string} kind @param {string} label @param {...Child} content */
export function openDialog(kind, label, ...content) {
  const opener = document.activeElement;
  function onclose() {
    dialog.remove();
    restoreFocus(opener);
  }
  const dialog = el("dialog", { class: kind, "aria-label": label, onclose }, ...content, el("div", { role: "alert" }));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The browser gives it back to the opener, unless that has gone meanwhile, or a click never gave it the focus.
 * @param {Element | null} opener */
function restoreFocus(opener) {
  const inSight = (/** @type {Element | null} */ each) => each !== document.body && each?.getClientRects().length;
  if (inSight(document.activeElement) || document.querySelector("dialog[open]")) return;
  const twins = opener?.className ? [...document.getElementsByClassName(opener.className)] : [];
  const next = [opener, ...twins, document.querySelector(".table"), document.querySelector("h1")].find(inSight);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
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
  // A long form's button stays in sight, below what scrolls.
  dialog.querySelector(".body")?.after(...dialog.querySelectorAll(".pinned"));
  // Only the backdrop is the dialog itself: its content covers the rest. A drag that ends there is no tap on it.
  // Nor does a stray tap throw away what has been typed, or what is shown only once.
  let pressed = false;
  dialog.addEventListener("pointerdown", ({ target }) => (pressed = target === dialog));
  dialog.addEventListener("click", ({ target, detail }) => {
    const fields = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")];
    const typed = fields.some(({ type, value, defaultValue }) => type.startsWith("text") && value !== defaultValue);
    if (pressed && target === dialog && detail === 1 && !typed && !dialog.querySelector(".keepsake")) dialog.close();
  });
  return dialog;
}

/** @param {Child} label @param {boolean} checked @param {(on: boolean) => void} change */
export function toggle(label, checked, change) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange: ({ target }) => change(target.checked),
  });
  return el("label", "row", el("span", "", label), input);
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("div", "field", el("span", { "aria-hidden": "true" }, label), control);

/** A field and its button. Enter sends it, but not one that is held down, or that only ends the spelling of a word.
 * @param {string} label @param {HTMLInputElement} input @param {HTMLElement} send */
export function textField(label, input, send) {
  input.addEventListener("keydown", ({ key, repeat, isComposing, keyCode }) => {
    // Safari ends a composition before the keydown, which it then marks by this code alone.
    if (key === "Enter" && !repeat && !isComposing && keyCode !== 229) send.click();
  });
  return [el("label", "field", label, input), send];
}

/** Asks before something that cannot be taken back.
 * @param {{title: string, question: string, no: string, yes: string}} words @param {() => unknown} deed */
export function confirmSheet({ title, question, no, yes }, deed) {
  async function agree() {
    await deed();
    sheet.close();
  }
  const answers = [button("raised", () => sheet.close(), no), taskButton("raised danger", agree, yes)];
  const sheet = openSheet(title, el("p", "", question), el("div", "pair", ...answers));
  return sheet;
}
