// A game's address: the invitation while a seat is free, and then the table.

import { Connection } from "../connection/connection.js";
import { Pace, slowness } from "../connection/pace.js";
import { el, icon } from "../dom.js";
import { boot } from "../settings.js";
import { resultText, story, turnText } from "../table/narration.js";
import { nearSeat } from "../table/rules.js";
import { Table } from "../table/table.js";
import { errorText, nameOf, t } from "../words.js";
import { framed } from "./frame.js";
import { complain, lazy, present, setTitle, taskButton, upgrade } from "./navigation.js";
import { Sidebar } from "./sidebar.js";

/** @type {PageScreen} */
export function game(_, signal) {
  new GameScreen(location.pathname.split("/")[2], signal);
}

export class GameScreen {
  /** The frame on show, which may be behind the server's. @type {Frame | undefined} */
  frame;
  /** Tells the dialogs, by a `change` event, that there is something new to draw. */
  changes = new EventTarget();
  /** @type {Table | undefined} */
  #table;
  /** @type {Sidebar | undefined} */
  #sidebar;
  /** Whether the other player took their seat while this tab was hidden. */
  #arrived = false;
  #resultTimer = 0;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.signal = signal;
    this.pace = new Pace((frame, hurried) => this.#show(frame, hurried), signal);
    const listener = {
      frame: (/** @type {Frame} */ frame) => this.pace.add(frame),
      status: () => this.#update(),
      refused: (/** @type {string} */ code) => this.#load(import("./pages.js"), (pages) => pages.noGame(code)),
    };
    this.connection = new Connection(id, listener, signal);
    this.opening = el("h1", { class: "opening", "aria-live": "polite" }, t("game.opening"));
    framed(undefined, "narrow", this.opening);
    for (const event of ["online", "offline"]) addEventListener(event, () => this.#update(), { signal });
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
  }

  /** The events of each change, up to the frame on show. */
  get log() {
    return this.connection.log.slice(0, (this.frame?.v ?? 0) + 1);
  }

  /** @param {Frame} frame @param {boolean} hurried */
  #show(frame, hurried) {
    const before = this.frame?.view;
    const { view } = frame;
    this.frame = frame;
    if (view.players.some(({ name }) => name === null)) {
      if (before?.status === view.status && before.you === view.you) return;
      return this.#load(
        import("./invitation.js"),
        ({ invitation }) => this.#table || invitation(view, this.connection),
      );
    }

    if (before?.status === "waiting") this.#arrived = view.you === 0;
    const flight = frame.cause === "other" ? 350 * Math.min(1, slowness()) : 220;
    if (this.#table && before?.you === view.you)
      this.#table.show(frame, hurried || frame.cause === "snapshot" ? 0 : flight);
    else this.#sitDown(view);
    if (view.result && !before?.result) {
      // The last card lands first.
      this.#resultTimer = setTimeout(
        () => this.#wish({ type: "result" }),
        before && view.result.reason !== "resign" ? 900 : 0,
      );
    }
    this.#update();
  }

  /** @param {View} view */
  #sitDown(view) {
    const menu = () =>
      taskButton(
        "plain menu",
        async () => (await lazy(import("./menu.js"))).openMenu(this),
        t("menu.title"),
        icon("menu"),
      );
    this.#table = new Table(view, { onWish: (wish) => this.#wish(wish), corner: menu(), signal: this.signal });
    this.#sidebar = new Sidebar(menu(), this.signal);
    present(
      el("div", "game", el("main", "", el("h1", "unseen", t("name")), this.#table.element), this.#sidebar.element),
    );
    this.#table.draw();
    this.#table.element.focus();
    this.#table.announce(view.result ? resultText(view).title : turnText(view), t("keys.hint"));
    // Fetched now, so that they open at once, and without a connection too.
    Promise.allSettled([import("./menu.js"), import("./result.js")]);
  }

  /** @param {Wish} wish */
  #wish(wish) {
    if (wish.type === "skip") this.pace.skip();
    else if (wish.type === "keys") this.#load(import("./menu.js"), (menu) => menu.openKeys());
    else if (wish.type === "result") {
      clearTimeout(this.#resultTimer);
      this.#load(import("./result.js"), (result) => result.openResult(this));
    } else this.connection.act(wish);
  }

  #update() {
    const { build, settled, lost, rematch } = this.connection;
    if (build && build !== boot.build && settled) upgrade();
    const trouble = navigator.onLine ? (lost ? t("game.reconnecting") : undefined) : t("game.offline");
    if (!this.frame) this.opening.textContent = lost ? errorText("offline") : t("game.opening");
    if (!this.frame || !this.#table) return;

    const { view } = this.frame;
    const other = nameOf(view.players[1 - nearSeat(view)]);
    const offered = view.you !== null && !rematch.game && rematch.offered.includes(1 - view.you);
    const offer = offered ? t("rematch.offered", { name: other }) : undefined;
    // While your own move is on its way, the log still ends with theirs.
    const told = this.frame.pending.length ? [] : story(this.log.flat(), view);
    this.#table.caption({ story: told, trouble, offer });
    this.#sidebar?.draw(view, this.log);
    this.#arrived &&= document.hidden;
    const state = view.result ? (offer ?? resultText(view).title) : turnText(view);
    setTitle(this.#arrived ? `${t("game.arrived", { name: other })} · ${state}` : state);
    this.changes.dispatchEvent(new Event("change"));
  }

  /** Uses a part of the page once it has loaded, unless the screen has been left. @template T @param {Promise<T>} part @param {(part: T) => unknown} use */
  #load(part, use) {
    lazy(part).then((loaded) => this.signal.aborted || use(loaded), complain);
  }
}
