// The modal dialogs that are open. Each is drawn with the page, and so follows the state as a screen does.

import { el } from "../ui/dom.js";
import { redraw } from "../ui/render.js";

/** @typedef {(dialog: Dialog) => {kind: string, label: string, content: Child}} DialogView */

/** The topmost is last. @type {Dialog[]} */
export const dialogs = [];
let opened = 0;

export class Dialog {
  /** Why something that was asked for in it has failed. */
  notice = "";
  #key = ++opened;
  #opener = document.activeElement;
  #life = new AbortController();
  /** Aborts when it closes. */
  signal = this.#life.signal;
  /** @type {HTMLDialogElement | undefined} */
  #element;
  #view;

  /** Opens it. @param {DialogView} view */
  constructor(view) {
    this.#view = view;
    dialogs.push(this);
    redraw();
  }

  close = () => {
    if (this.signal.aborted) return;
    dialogs.splice(dialogs.indexOf(this), 1);
    this.#element?.close();
    this.#life.abort();
    restoreFocus(this.#opener);
    redraw();
  };

  /** @param {Child} alerts The page's, which would be out of reach behind it. */
  draw(alerts) {
    const { kind, label, content } = this.#view(this);
    /** @param {{target: HTMLDialogElement}} event */
    const onmount = ({ target }) => {
      this.#element = target;
      target.showModal();
      closeByBackdrop(target, this.close);
    };
    const notice = el("div", { role: "alert" }, this.notice && el("p", "", this.notice));
    return el(
      "dialog",
      { key: this.#key, class: kind, "aria-label": label, onmount, onclose: this.close },
      content,
      notice,
      alerts,
    );
  }
}

export function closeDialogs() {
  for (const dialog of [...dialogs].reverse()) dialog.close();
}

/**
 * Only a sheet's backdrop is the dialog itself: its content covers the rest. A drag that ends there is no tap on it.
 * Nor does a stray tap throw away what has been typed, or what is shown only once.
 * @param {HTMLDialogElement} dialog @param {() => void} close
 */
function closeByBackdrop(dialog, close) {
  let pressed = false;
  dialog.addEventListener("pointerdown", ({ target }) => (pressed = target === dialog && dialog.matches(".sheet")));
  dialog.addEventListener("click", ({ target, detail }) => {
    const fields = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")];
    const typed = fields.some(({ type, value, defaultValue }) => type.startsWith("text") && value !== defaultValue);
    if (pressed && target === dialog && detail === 1 && !typed && !dialog.querySelector(".keepsake")) close();
  });
}

/** The browser gives it back to the opener, unless that has gone meanwhile, or a click never gave it the focus.
 * @param {Element | null} opener */
function restoreFocus(opener) {
  const inSight = (/** @type {Element | null} */ each) => each !== document.body && each?.getClientRects().length;
  if (inSight(document.activeElement) || dialogs.length) return;
  const twins = opener?.className ? [...document.getElementsByClassName(opener.className)] : [];
  const next = [opener, ...twins, document.querySelector(".table"), document.querySelector("h1")].find(inSight);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
