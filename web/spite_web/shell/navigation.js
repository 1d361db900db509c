// Going from screen to screen without a page load, and drawing the page: its screen, notice, alerts and dialogs.

import { offlineMode } from "../platform/network.js";
import { last } from "../platform/values.js";
import { afterDraw, mount, patch, redraw } from "../ui/render.js";
import { t } from "../ui/words.js";
import { closeDialogs, dialogs } from "./dialogs.js";
import { notice, notify } from "./notice.js";
import { alertStrip, latestAlert } from "./strip.js";
import { onChange } from "./tasks.js";

/** Each of these on the window tells that some of the state has changed. */
const CHANGES = ["news", "player", "settings", "storage", "saved", "network", "delayed", "visibilitychange"];

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const noticeBar = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {(path: string) => Promise<PageScreen>} */
let screenAt;
let visit = new AbortController();
/** @type {{path: string, view: () => Drawing} | undefined} */
let shown;

/** The first screen then comes with `reopen` or `go`. @param {typeof screenAt} screens */
export function route(screens) {
  screenAt = screens;
  addEventListener("popstate", reopen);
  for (const event of CHANGES) addEventListener(event, redraw, { capture: true });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  mount(draw);
}

/** @param {string} path @param {"pushState" | "replaceState"} how With `replaceState`, Back skips the screen that is left. */
export function go(path, how = "pushState") {
  history[how](null, "", path);
  return reopen();
}

/** Starts the address's screen afresh. A `screen` event on the window tells when it has. */
export async function reopen() {
  const path = location.pathname;
  const screen = await screenAt(path);
  if (path !== location.pathname) return;
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  notify();
  // The first screen takes the place of the server's own copy, in which the reader may have scrolled.
  const { scrollTop } = shown ? { scrollTop: 0 } : scroller();
  shown = { path, view: screen(visit.signal) };
  root.replaceChildren();
  root.removeAttribute("data-starting");
  scroller().scrollTop = 0;
  if (scrollTop) afterDraw(() => scroller().scrollTo(0, scrollTop));
  dispatchEvent(new Event("screen"));
  redraw();
}

/** For a screen that stands only while the page is in offline mode, or only while it is not. An open dialog is left to close first.
 * @param {{offlineMode: boolean}} stands @param {AbortSignal} signal */
export function reopenUnless(stands, signal) {
  const isDue = () => offlineMode !== stands.offlineMode && !dialogs.length;
  // The mode may have changed already, while the screen was being fetched.
  if (isDue()) afterDraw(reopen);
  else onChange(signal, isDue, reopen);
}

/** The id in the address of a game or a room, or the date in a day's. */
export const addressed = () => location.pathname.split("/")[2];

const isAlerted = () => document.body.classList.contains("alerted");
const scroller = () => (isAlerted() ? root : document.documentElement);

/** Above an alert the screen scrolls in place of the whole page, from where that stood. @param {boolean} alerted */
function makeRoomForAlert(alerted) {
  if (alerted === isAlerted()) return;
  const { scrollTop } = scroller();
  document.body.classList.toggle("alerted", alerted);
  scroller().scrollTop = scrollTop;
}

function draw() {
  if (!shown) return;
  // A screen that is being left sets nothing more going.
  if (shown.path === location.pathname) dispatchEvent(new Event("beforedraw"));
  const screen = shown.view();
  document.body.classList.toggle("behind-dialog", dialogs.length > 0);
  const atTable = Boolean(screen.element?.matches(".game"));
  document.body.classList.toggle("at-table", atTable);
  document.body.classList.toggle("turned", Boolean(screen.turned));
  makeRoomForAlert(!atTable && Boolean(latestAlert()));
  patch(root, screen.element);
  patch(noticeBar, notice(screen));
  const top = last(dialogs);
  patch(
    document.body,
    !top && alertStrip(),
    dialogs.map((dialog) => dialog.draw(dialog === top && alertStrip())),
  );
  // An alert goes first, where a hidden tab shows it.
  const title = [document.hidden && latestAlert()?.text, screen.title, t("name")].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
