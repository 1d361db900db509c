// Going from screen to screen without a page load, and the notice that lies over them all.

import { Refusal } from "../connection/api.js";
import { delayed, offline, offlineMode } from "../platform/network.js";
import { last } from "../platform/values.js";
import { button, el, fill } from "../ui/dom.js";
import { errorText, t } from "../ui/words.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {(path: string) => Promise<PageScreen>} */
let screenAt;
let visit = new AbortController();
let noticeTimer = 0;
const title = { screen: "", alert: "" };

/** @param {typeof screenAt} screens */
export function route(screens) {
  screenAt = screens;
  addEventListener("popstate", redraw);
  for (const event of ["delayed", "network"]) addEventListener(event, () => notify());
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  redraw();
}

/** @param {string} path @param {"pushState" | "replaceState"} how With `replaceState`, Back skips the screen that is left. */
export function go(path, how = "pushState") {
  history[how](null, "", path);
  return redraw();
}

/** A `screen` event on the window tells when it is done. */
export async function redraw() {
  const path = location.pathname;
  const screen = await screenAt(path);
  if (path !== location.pathname) return;
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  notify();
  screen(root, visit.signal);
  scrollTo(0, 0);
  dispatchEvent(new Event("screen"));
}

/** For a screen that stands only while the page is cut off, or only while it is not. An open dialog is left to close first.
 * @param {{offlineMode: boolean}} stands @param {AbortSignal} signal */
export function redrawUnless(stands, signal) {
  const check = () => offlineMode === stands.offlineMode || document.querySelector("dialog[open]") || redraw();
  for (const event of ["network", "close", "screen"]) addEventListener(event, check, { signal, capture: true });
}

/** Puts a screen's parts in place, and tells a screen reader by moving the focus to its heading. @param {...Child} parts */
export function present(...parts) {
  fill(root, ...parts);
  document.body.classList.toggle("at-table", Boolean(root.querySelector(".game")));
  const heading = root.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @param {string} [text] @param {keyof typeof title} part An alert goes first, where a hidden tab shows it. */
export function setTitle(text = "", part = "screen") {
  title[part] = text;
  document.title = [title.alert, title.screen, t("name")].filter(Boolean).join(" · ");
}

/** Shows a notice for a while. Without one, it says whether the server is out of reach. @param {string} [text] */
export function notify(text) {
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(), 8000);
  // An open dialog covers the page, and hides it from screen readers.
  const inDialog = last(document.querySelectorAll("dialog[open] [role=alert]"));
  const waiting = offline ? errorText("offline") : delayed > 0 && t("game.reconnecting");
  const trouble = offlineMode ? t("offline.notice") : waiting;
  if (text && inDialog) fill(inDialog, el("p", "", text));
  else fill(notice, text ? el("p", "", text) : trouble && el("p", "offline", trouble));
}

/** Repeats something while the screen lasts and can be seen. @param {number} ms @param {AbortSignal} signal @param {() => unknown} task */
export function every(ms, signal, task) {
  const run = () => document.hidden || signal.aborted || task();
  const timer = setInterval(run, ms);
  document.addEventListener("visibilitychange", run, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(errorText(error.code));
}

/**
 * A button for something that takes a while: further clicks do nothing until it is done, and a refusal is shown.
 * @param {string} kind @param {() => Promise<unknown>} task @param {...Child} children
 */
export function taskButton(kind, task, ...children) {
  const element = button(
    kind,
    async ({ detail }) => {
      // The second click of a double click may land on a button that the first one brought up.
      if (detail > 1 || element.hasAttribute("aria-busy")) return;
      element.setAttribute("aria-busy", "true");
      await task()
        .catch(complain)
        .finally(() => element.removeAttribute("aria-busy"));
    },
    ...children,
  );
  return element;
}
