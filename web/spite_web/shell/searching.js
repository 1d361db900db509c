// A search for a stranger. Away from its own screen it stands by, and you are asked when someone comes.

import { Connection } from "../connection/connection.js";
import { follow, news } from "../connection/news.js";
import { asPlayer } from "../connection/player.js";
import { socketTransport } from "../connection/socket.js";
import { isTyping } from "../platform/loading.js";
import { sound } from "../table/sound.js";
import { button, el, refill } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { complain, go, taskButton } from "./navigation.js";
import { findStranger } from "./starting.js";
import { setAlert } from "./strip.js";

export const SECONDS_TO_ANSWER = 15;

/** It stays once it has stopped, so that a late snapshot of its game does not start it again. @type {Search | undefined} */
let current;

/** @param {string} id Of your game that waits for a stranger. */
export function searchOf(id) {
  if (current?.id !== id) {
    current?.stop();
    current = new Search(id);
  }
  return current;
}

/** Whether a search that is over ended because its player was seated at another game. @param {string} id */
export const ledToGame = async (id) => current?.id === id && (await current.asked) !== id;

/** A search that stands by, for a menu. @param {string} id */
export function searchPanel(id) {
  const element = el("div", "house stack");
  function draw() {
    if (!news.games.some((game) => game.id === id && game.status === "waiting")) return element.remove();
    refill(element, news.waiting > 0, () => [
      el("p", "waiting", t(news.waiting ? "search.asked" : "search.title")),
      el(
        "div",
        "pair",
        news.waiting > 0 && button("raised", () => go(`/g/${id}`), t("search.yes")),
        taskButton("raised", () => searchOf(id).withdraw(), t("search.cancel")),
      ),
    ]);
  }
  const again = () => (element.isConnected ? draw() : removeEventListener("news", again));
  addEventListener("news", again);
  draw();
  return element;
}

class Search {
  #life = new AbortController();
  /** Known from the first snapshot. @type {Api.NewGame | undefined} */
  #terms;
  #wasAway = false;
  #othersWait = false;
  #countdown = 0;
  #cancelled = false;
  /** Why this page ended it, if it did. @type {string | undefined} */
  ended;

  /** @param {string} id */
  constructor(id) {
    const { signal } = this.#life;
    this.id = id;
    /** The game that the server last gave for this search. */
    this.asked = Promise.resolve(id);
    // Its own socket, since the server takes you to be waiting only while one is open.
    new Connection(
      socketTransport(id),
      { frame: ({ view }) => this.#see(view), status() {}, refused: () => this.stop() },
      signal,
    );
    follow("site", true, signal);
    addEventListener("news", () => this.#othersWait === news.waiting > 0 || this.#meet(), { signal });
    addEventListener("screen", () => this.#move(), { signal });
    document.addEventListener("visibilitychange", () => this.#move(), { signal });
    addEventListener("seated", (event) => this.#sit(/** @type {CustomEvent} */ (event).detail), { signal });
    this.#move();
  }

  /** Whether it was in time. If not, the game is on, and the page goes there. */
  async withdraw() {
    this.#cancelled = true;
    const id = await this.asked;
    try {
      await asPlayer("POST /games/{id}/withdraw", { id });
      this.stop();
      return true;
    } catch (error) {
      this.#cancelled = false;
      if (/** @type {{code?: string}} */ (error).code !== "started") throw error;
      this.#goTo(id);
      return false;
    }
  }

  stop() {
    this.#life.abort();
    this.#say();
  }

  get #isOnShow() {
    return location.pathname === `/g/${this.id}`;
  }

  get #isAway() {
    return document.hidden || !this.#isOnShow;
  }

  /** @param {View} view */
  async #see({ status, rules, turn_seconds }) {
    this.#terms = { opponent: "anyone", rules, turn_seconds };
    if (status === "playing") return this.#goTo(this.id);
    // Whoever began to wait while this socket was down is found only by asking again.
    if (status === "waiting") return this.#tell();
    if (!(await ledToGame(this.id)) && !this.#cancelled) this.#end(t("search.ended"));
  }

  /** Tells the server whether you can be paired without being asked. */
  async #tell() {
    const body = this.#terms;
    if (!body) return;
    /** @param {string} id */
    const tell = async (id) =>
      this.#isAway
        ? asPlayer("POST /games/{id}/standby", { id }).then(() => id)
        : (await asPlayer("POST /games", { body })).id;
    this.asked = this.asked.then((id) => (this.#cancelled || id !== this.id ? id : tell(id).catch(() => id)));
    const id = await this.asked;
    if (id !== this.id && !this.#cancelled && !this.#life.signal.aborted) this.#goTo(id);
  }

  #move() {
    if (this.#wasAway === this.#isAway) return;
    this.#wasAway = this.#isAway;
    this.#tell();
    if (this.#isAway && this.#othersWait) return this.#ask();
    this.#standBy();
  }

  #standBy() {
    const action = taskButton("solid", () => this.withdraw(), t("search.cancel"));
    this.#say(this.#isOnShow ? undefined : { text: t("search.goes_on"), action });
  }

  #meet() {
    this.#othersWait = news.waiting > 0;
    if (!this.#othersWait) this.#countdown && this.#say({ text: t("search.gone") });
    else if (this.#isAway) this.#ask();
    else this.#tell(); // another tab of yours may have had it stand by
  }

  /** To say yes is to go back to the search's screen. */
  #ask() {
    const until = performance.now() + SECONDS_TO_ANSWER * 1000;
    const left = el("span", { "aria-hidden": "true", class: "seconds" }, String(SECONDS_TO_ANSWER));
    this.#say({
      text: t(document.querySelector(".game") ? "search.asked_at_table" : "search.asked"),
      action: button("solid", () => go(`/g/${this.id}`), t("search.yes"), left),
      stays: true,
      closed: () => this.#standBy(),
    });
    sound("turn");
    this.#countdown = setInterval(() => {
      const seconds = Math.round((until - performance.now()) / 1000);
      left.textContent = String(seconds);
      if (seconds <= 0) this.#giveUp(t("search.unanswered"));
    }, 1000);
  }

  /** @param {import("./strip.js").Alert} [alert] */
  #say(alert) {
    clearInterval(this.#countdown);
    this.#countdown = 0;
    setAlert("search", alert);
  }

  /** @param {string} id */
  #goTo(id) {
    this.stop();
    // Someone who is typing is left to the alert, which stays until they answer it.
    if (location.pathname === `/g/${id}` || (isTyping() && !this.#isOnShow)) return;
    sound("turn");
    go(`/g/${id}`, this.#isOnShow ? "replaceState" : "pushState");
  }

  /** The CPU does not mind waiting, but a person or the race would. @param {View} view */
  #sit({ id, opponent, daily }) {
    if (id !== this.id && (opponent !== "cpu" || daily)) this.#giveUp(t("search.ended"));
  }

  /** @param {string} why */
  #giveUp(why) {
    this.#say();
    this.ended = why;
    if (!this.#cancelled) this.withdraw().then((inTime) => inTime && this.#end(why), complain);
  }

  /** @param {string} text */
  #end(text) {
    this.stop();
    const again = async () => findStranger().then(() => setAlert("search"));
    if (!this.#isOnShow) setAlert("search", { text, action: taskButton("solid", again, t("search.again")) });
  }
}
