// The strip that shows the latest alert, on whichever screen or dialog is on top.

import { last } from "../platform/values.js";
import { button, el, icon } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { t } from "../ui/words.js";

const STAYS = 10_000;

/** @typedef {{text: string, action?: () => Child, stays?: boolean, closed?: () => unknown}} Alert */

/** @type {Map<string, Alert>} */
const alerts = new Map();
let timer = 0;

export const latestAlert = () => last([...alerts.values()]);
const latestKey = () => last([...alerts.keys()]) ?? "";

/** @param {string} key @param {Alert} [alert] Without one, that key's goes. */
export function setAlert(key, alert) {
  if (!alerts.delete(key) && !alert) return;
  if (alert) alerts.set(key, alert);
  startTimer();
  redraw();
}

export const clearAlerts = () => alerts.clear();

/** An alert's time runs only while it can be seen. */
function startTimer() {
  clearTimeout(timer);
  if (alerts.size && !latestAlert()?.stays && !document.hidden) timer = setTimeout(setAlert, STAYS, latestKey());
}
document.addEventListener("visibilitychange", startTimer);

export function alertStrip() {
  const [key, alert] = [latestKey(), latestAlert()];
  function close() {
    setAlert(key);
    return alert?.closed?.();
  }
  const closer = button("plain", close, icon("close"), el("span", "unseen", t("close")));
  const content = alert && el("div", { key: alert.text }, el("p", "", alert.text), alert.action?.(), closer);
  return el("div", { id: "alerts", "aria-live": "polite" }, content);
}
