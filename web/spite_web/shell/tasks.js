// What a screen sets going: loading, timers, and the tasks behind its buttons. The page is drawn again after each.

import { Refusal } from "../connection/api.js";
import { button } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { errorText } from "../ui/words.js";
import { notify } from "./notice.js";

/** What is being loaded, as state that a view can show. A value stays while it is loaded again.
 * @template T @param {() => Promise<T>} fetch */
export function load(fetch) {
  let latest = 0;
  const state = {
    /** @type {T | undefined} */
    value: undefined,
    /** The code, if the last try was refused. */
    refusal: "",
    busy: false,
    async reload() {
      const own = ++latest;
      Object.assign(state, { busy: true, refusal: "" });
      const outcome = await fetch().then(
        (value) => ({ value }),
        (error) => ({ refusal: codeOf(error) }),
      );
      if (own === latest) Object.assign(state, outcome, { busy: false });
      redraw();
    },
  };
  state.reload();
  return state;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Repeats something while the screen lasts and can be seen. Without a task it only keeps a time on show current.
 * @param {number} ms @param {AbortSignal} signal @param {() => unknown} task */
export function every(ms, signal, task = redraw) {
  const run = () => document.hidden || signal.aborted || task();
  const timer = setInterval(run, ms);
  document.addEventListener("visibilitychange", run, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** For what follows from the state and is no drawing, such as going to a game that has begun.
 * @param {AbortSignal} signal @param {() => unknown} react */
export const beforeDraw = (signal, react) => addEventListener("beforedraw", react, { signal });

/** Reacts each time that a piece of the state has become another.
 * @template T @param {AbortSignal} signal @param {() => T} read @param {(value: T) => unknown} react */
export function onChange(signal, read, react) {
  let known = read();
  beforeDraw(signal, () => {
    if (known === read()) return;
    known = read();
    react(known);
  });
}

/** Any other error is a fault of the page's, and is thrown on. @param {unknown} error */
export function codeOf(error) {
  if (error instanceof Refusal) return error.code;
  throw error;
}

/** @param {unknown} error */
export const complain = (error) => notify(errorText(codeOf(error)));

/** A listener for something that takes a while: its element is busy until that is done, and a refusal is shown.
 * @param {(event: any) => Promise<unknown>} work */
export const task = (work) => async (/** @type {any} */ event) => {
  const { detail, currentTarget: element } = event;
  // The second click of a double click may land on a button that the first one brought up.
  if (detail > 1 || element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  await work(event)
    .catch(complain)
    .finally(() => element.removeAttribute("aria-busy"));
};

/** @param {string} kind @param {() => Promise<unknown>} work @param {...Child} children */
export const taskButton = (kind, work, ...children) =>
  button(
    kind,
    task(() => work()),
    children,
  );
