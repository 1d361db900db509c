// A search for a stranger. It goes on while other screens are looked at, and ends with the page.

import { Connection } from "../../connection/connection.js";
import { asPlayer } from "../../connection/player.js";
import { socketTransport } from "../../connection/socket.js";
import { isTyping } from "../../platform/loading.js";
import { setAlert } from "../../shell/alerts.js";
import { complain, go, taskButton } from "../../shell/navigation.js";
import { sound } from "../../table/sound.js";
import { t } from "../../ui/words.js";

/** @type {Search | undefined} */
let current;

/** @param {View} view Of your game that waits for a stranger. */
export function searchOf(view) {
  if (current?.id !== view.id) {
    current?.stop();
    current = new Search(view);
  }
  return current;
}

class Search {
  #life = new AbortController();
  cancelled = false;

  /** @param {View} view */
  constructor({ id, rules, turn_seconds }) {
    const { signal } = this.#life;
    this.id = id;
    /** @type {Api.NewGame} */
    this.terms = { opponent: "anyone", rules, turn_seconds };
    /** The game that the server last gave for this search. */
    this.asked = Promise.resolve(id);
    // Its own socket, since the server takes you to be waiting only while one is open.
    new Connection(
      socketTransport(id),
      { frame: ({ view }) => this.#see(view), status() {}, refused: () => this.stop() },
      signal,
    );
    addEventListener("screen", () => this.#remind(), { signal });
    addEventListener("seated", (event) => /** @type {CustomEvent} */ (event).detail === id || this.#giveWay(), {
      signal,
    });
  }

  /** Whether it was in time. If not, the game is on, and the page goes there. */
  async withdraw() {
    this.cancelled = true;
    const id = await this.asked;
    try {
      await asPlayer("POST /games/{id}/withdraw", { id });
      this.stop();
      return true;
    } catch (error) {
      this.cancelled = false;
      if (/** @type {{code?: string}} */ (error).code !== "started") throw error;
      this.#goTo(id);
      return false;
    }
  }

  stop() {
    this.#life.abort();
    setAlert("search");
    if (current === this) current = undefined;
  }

  get #isOnShow() {
    return location.pathname === `/g/${this.id}`;
  }

  /** @param {View} view */
  async #see({ status }) {
    if (status === "playing") return this.#goTo(this.id);
    if (status === "waiting") {
      // Whoever began to wait while this socket was down is found only by asking again.
      const ask = async () => (await asPlayer("POST /games", { body: this.terms })).id;
      this.asked = this.asked.then((id) => (this.cancelled ? id : ask().catch(() => id)));
    }
    const id = await this.asked;
    if (this.cancelled || this.#life.signal.aborted) return;
    if (id !== this.id) this.#goTo(id);
    else if (status === "over") this.#end();
  }

  /** @param {string} id */
  #goTo(id) {
    this.stop();
    // Someone who is typing is left to the alert, which stays until they answer it.
    if (location.pathname === `/g/${id}` || (isTyping() && !this.#isOnShow)) return;
    sound("turn");
    go(`/g/${id}`, this.#isOnShow ? "replaceState" : "pushState");
  }

  #remind() {
    const action = taskButton("solid", () => this.withdraw(), t("search.cancel"));
    setAlert("search", this.#isOnShow ? undefined : { text: t("search.title"), action, stays: true });
  }

  /** Nobody can play two tables at once against a clock. */
  #giveWay() {
    if (!this.cancelled) this.withdraw().then((inTime) => inTime && this.#end(), complain);
  }

  #end() {
    this.stop();
    if (!this.#isOnShow) setAlert("search", { text: t("search.ended") });
  }
}
