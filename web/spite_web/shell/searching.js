// The search for a stranger, as it shows away from its own screen. The server runs it, and tells how it stands.

import { news } from "../connection/news.js";
import { asPlayer } from "../connection/player.js";
import { serverNow } from "../connection/time.js";
import { isTyping } from "../platform/files.js";
import { sound } from "../table/sound.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { isOnShow } from "./games.js";
import { go } from "./navigation.js";
import { findStranger } from "./starting.js";
import { setAlert } from "./strip.js";
import { complain, every, taskButton } from "./tasks.js";

/** @type {Api.SearchMessage | undefined} */
let told;
let wasOnShow = false;
/** Runs the countdown of a question. */
let question = new AbortController();
let declined = false;

/** Call it when the news or the screen has changed. */
export function tellOfSearch() {
  const { search } = news;
  if (!search) return forget();
  const before = told?.id === search.id ? told.state : undefined;
  const onShow = isOnShow(search.id) && !(search.state === "asked" && document.hidden);
  if (search.state === before && (onShow === wasOnShow || before === "found" || before === "ended")) return;
  [told, wasOnShow] = [search, onShow];
  question.abort();
  if (search.game) return enter(search.game, onShow);
  setAlert("search", onShow ? undefined : alertOf(search, before));
}

function forget() {
  question.abort();
  if (told && told.state !== "ended") setAlert("search");
  told = undefined;
}

/** @param {string} id @param {boolean} fromSearch */
function enter(id, fromSearch) {
  setAlert("search");
  // Someone who is typing, or is in another tab, is left to the game's own alert.
  if (isOnShow(id) || (!fromSearch && (isTyping() || document.hidden))) return;
  sound("turn");
  go(`/g/${id}`, fromSearch ? "replaceState" : "pushState");
}

/** @param {Api.SearchMessage} search @param {Api.SearchMessage["state"]} [before] @returns {import("./strip.js").Alert | undefined} */
function alertOf({ id, state, until = 0, cause }, before) {
  if (state === "asked") return ask(id, until);
  if (state !== "ended") return goesOn(id, before === "asked" && state === "waiting" && !declined);
  if (cause === "left") return undefined;
  const text = t(cause === "unanswered" ? "search.unanswered" : "search.ended");
  return { text, action: () => taskButton("solid", findStranger, t("search.again")) };
}

/** @param {string} id */
const goesOn = (id, strangerLeft = false) => ({
  text: t(strangerLeft ? "search.gone" : "search.goes_on"),
  action: () => cancelButton("solid", id),
});

/** To say yes is to go back to the search's screen. @param {string} id @param {number} until */
function ask(id, until) {
  question = new AbortController();
  declined = false;
  every(1000, question.signal);
  sound("turn");
  const seconds = () => String(Math.max(0, Math.round((until - serverNow()) / 1000)));
  function decline() {
    question.abort();
    declined = true;
    setAlert("search", goesOn(id));
    return asPlayer("POST /games/{id}/standby", { id }).catch(complain);
  }
  return {
    text: t(document.querySelector(".game") ? "search.asked_at_table" : "search.asked"),
    action: () => yesButton("solid", id, el("span", { "aria-hidden": "true", class: "seconds" }, seconds())),
    stays: true,
    closed: decline,
  };
}

/** Whether it was in time. If not, a game has been found, and the page is about to go there. @param {string} id */
export const cancelSearch = (id) =>
  asPlayer("POST /games/{id}/withdraw", { id }).then(
    () => true,
    (error) => (error.code === "started" ? false : Promise.reject(error)),
  );

/** @param {string} kind @param {string} id */
const cancelButton = (kind, id) => taskButton(kind, () => cancelSearch(id), t("search.cancel"));

/** @param {string} kind @param {string} id @param {Child} [more] */
const yesButton = (kind, id, more) => button(kind, () => go(`/g/${id}`), t("search.yes"), more);

/** For a menu, while a search goes on. */
export function searchPanel() {
  const { id, state = "ended" } = news.search ?? {};
  if (!id || state === "ended" || state === "found") return undefined;
  const asked = state === "asked";
  return el(
    "div",
    "house stack",
    el("p", "waiting", t(asked ? "search.asked" : "search.title")),
    el("div", "pair", asked && yesButton("raised", id), cancelButton("raised", id)),
  );
}
