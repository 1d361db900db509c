// A game's address: the invitation or the search while a seat is free, and then the table.

import { Connection } from "../../connection/connection.js";
import { news, roomOf } from "../../connection/news.js";
import { Pace } from "../../connection/pace.js";
import { socketTransport } from "../../connection/socket.js";
import { hasLiveClock } from "../../connection/time.js";
import { lazy, upgrade, withRoomStyles } from "../../platform/loading.js";
import { offline } from "../../platform/network.js";
import { boot, remember, settings } from "../../platform/settings.js";
import { isLarge, isYourTurn, others, ownEntry } from "../../rules/seats.js";
import { framed } from "../../shell/frame.js";
import { complain, go, present, setTitle, taskButton } from "../../shell/navigation.js";
import { isTutorial } from "../../shell/starting.js";
import { comingsAndGoings, resultText, story, turnText } from "../../table/narration.js";
import { sound } from "../../table/sound.js";
import { Table } from "../../table/table.js";
import { el, icon } from "../../ui/dom.js";
import { errorText, nameOf, namesOf, t } from "../../ui/words.js";
import { Sidebar } from "../../widgets/sidebar.js";

/** @type {PageScreen} */
export function game(_, signal) {
  const id = location.pathname.split("/")[2];
  /** @param {string} code */
  async function refused(code) {
    const { refusedGame } = await lazy("widgets/missing.js");
    if (!signal.aborted) refusedGame(id, code);
  }
  new GameScreen({ transport: socketTransport(id), refused }, signal);
}

/** Where a game is played: the way there, what to show if it is not there, and what that adds to the table.
 * @typedef {{transport: Transport, refused(code: string): unknown, part?: GamePart}} Venue */

export class GameScreen {
  /** The frame on show, which may be behind the server's. @type {Frame | undefined} */
  frame;
  /** Tells the dialogs, by a `change` event, that there is something new to draw. */
  changes = new EventTarget();
  /** @type {GamePart[]} */
  parts = [];
  /** @type {Table | undefined} */
  table;
  /** @type {Sidebar | undefined} */
  #sidebar;
  /** Whether the last seat was taken while this tab was hidden. */
  #arrived = false;
  #offered = false;
  #resultTimer = 0;
  /** The result waits for it. @type {Promise<unknown> | undefined} */
  #roomPart;
  /** Who has left their seat or come back, which is told until the turn ends. @type {string[]} */
  #seatNews = [];
  /** The latest hint, which shows only at its own version. @type {{v: number, caption: Partial<Caption>} | undefined} */
  #hint;
  #venue;

  /** @param {Venue} venue @param {AbortSignal} signal */
  constructor(venue, signal) {
    this.#venue = venue;
    this.signal = signal;
    this.pace = new Pace((frame, flight) => this.#show(frame, flight), signal);
    const listener = {
      frame: (/** @type {Frame} */ frame) => this.pace.add(frame),
      status: () => this.refresh(),
      refused: venue.refused,
    };
    this.connection = new Connection(venue.transport, listener, signal);
    this.opening = el("h1", { class: "opening", "aria-live": "polite" }, t("game.opening"));
    framed(undefined, "narrow", this.opening);
    for (const event of ["network", "settings"]) addEventListener(event, () => this.refresh(), { signal });
    addEventListener("news", () => this.#findRoom(), { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  /** The events of each change, up to the frame on show. */
  get log() {
    return this.connection.log.slice(0, (this.frame?.v ?? 0) + 1);
  }

  /** Draws now, and after every change for as long as the element is on the page.
   * @param {HTMLElement} element @param {(view: View) => unknown} draw */
  keepDrawn(element, draw) {
    const run = () => this.frame && draw(this.frame.view);
    const again = () => (element.isConnected ? run() : this.changes.removeEventListener("change", again));
    this.changes.addEventListener("change", again);
    run();
    return element;
  }

  /** @param {Frame} frame @param {number} flight */
  #show(frame, flight) {
    const before = this.frame?.view;
    const { view } = frame;
    this.frame = frame;
    if (!before) noteDeal(view);
    if (view.players.some(({ name }) => name === null)) return this.#wait(view, before);

    if (before?.status === "waiting") this.#arrived = before.you !== null;
    const comings = before ? comingsAndGoings(before, view) : [];
    if (comings.length || before?.turns !== view.turns || frame.cause === "own") this.#seatNews = comings;
    // The table sounds only the moves that it shows, and neither of these is one.
    const turnCame = frame.cause === "snapshot" && before?.turns !== view.turns && isYourTurn(view);
    if (before && view.you !== null && (before.status === "waiting" || turnCame)) sound("turn");
    if (this.table && before?.you === view.you) this.table.show(frame, flight);
    else this.#sitDown(view);
    if (view.result && !before?.result) {
      // The last card lands first.
      this.#resultTimer = setTimeout(
        () => this.#wish({ type: "result" }),
        before && view.result.reason !== "resign" ? 900 : 0,
      );
    } else if (!view.result && ownEntry(view)?.forfeited && !(before && ownEntry(before)?.forfeited)) {
      this.#wish({ type: "result" });
    }
    this.refresh();
  }

  /** @param {View} view A seat is free in it. @param {View} [before] */
  #wait(view, before) {
    const newcomer = before?.you !== view.you;
    const room = roomOf(view);
    // A room's seats are filled in the room, so that the address on show is the one to send.
    if (room) {
      news.awaited = view.id;
      return void go(`/r/${room}`, "replaceState");
    }
    if (view.opponent === "anyone" && view.you !== null) {
      if (newcomer) this.#load(lazy("screens/game/search.js"), ({ search }) => this.table || search(this));
    } else if (before?.status !== view.status) {
      this.#load(lazy("screens/game/invitation.js"), ({ invitation }) => this.table || invitation(this));
    }
    this.refresh();
  }

  /** @param {View} view */
  #sitDown(view) {
    const menu = () =>
      taskButton(
        "plain menu",
        async () => (await lazy("screens/game/menu.js")).openMenu(this),
        t("menu.title"),
        icon("menu"),
      );
    this.table = new Table(view, { onIntent: (wish) => this.#wish(wish), corner: menu(), signal: this.signal });
    this.#sidebar = new Sidebar(menu(), this.signal, view.daily ? t("race.title") : undefined);
    present(
      el("div", "game", el("main", "", el("h1", "unseen", t("name")), this.table.element), this.#sidebar.element),
    );
    this.#sidebar.element.classList.toggle("racing", Boolean(view.daily));
    if (view.you !== null && !view.result) dispatchEvent(new CustomEvent("seated", { detail: view }));
    this.table.draw();
    this.table.element.focus();
    this.table.announce(view.result ? resultText(view).title : turnText(view), t("keys.hint"));
    this.parts = [];
    if (this.#venue.part) this.#add(this.#venue.part);
    if (view.daily) this.#attach(lazy("screens/game/race.js"));
    if (view.turn_seconds) this.#attach(lazy("screens/game/clock.js"));
    if (isTutorial(view)) this.#attach(lazy("widgets/tutorial.js"));
    this.#attach(lazy("screens/game/presence.js"));
    this.#roomPart = undefined;
    this.#findRoom();
    // Fetched now, so that they open at once, and without a connection too.
    lazy("screens/game/menu.js");
    lazy("screens/game/result.js");
  }

  /** A member who only watches learns from their own news that the game is their room's. */
  #findRoom() {
    const view = this.frame?.view;
    if (!view || this.#roomPart || !roomOf(view)) return;
    if (this.table) this.#roomPart = this.#attach(withRoomStyles(lazy("screens/game/room.js")));
    else this.#wait(view, view);
  }

  /** @param {Promise<{attach(screen: GameScreen, table: Table): GamePart}>} loading */
  #attach(loading) {
    const { table } = this;
    return this.#load(loading, ({ attach }) => {
      if (!table || table !== this.table) return;
      this.#add(attach(this, table));
      this.refresh();
    });
  }

  /** @param {GamePart} part */
  #add(part) {
    this.parts.push(part);
    if (part.panel) this.#sidebar?.panels.append(part.panel());
  }

  /** @param {Intent} wish */
  #wish(wish) {
    if (wish.type === "skip") this.pace.skip();
    else if (wish.type === "keys") this.#load(lazy("screens/game/menu.js"), (menu) => menu.openKeys());
    else if (wish.type === "claim") this.#load(lazy("screens/game/presence.js"), ({ claim }) => claim(this));
    else if (wish.type === "hint") this.#wantHint();
    else if (wish.type === "result" && !this.frame?.view.result)
      this.#load(lazy("screens/game/lost.js"), ({ tellOfLoss }) => tellOfLoss(this));
    else if (wish.type === "result") {
      clearTimeout(this.#resultTimer);
      this.#load(Promise.all([lazy("screens/game/result.js"), this.#roomPart]), ([result]) => result.openResult(this));
    } else this.connection.act(wish);
  }

  #wantHint() {
    const { view } = /** @type {Frame} */ (this.frame);
    this.#load(lazy("screens/game/hint.js"), ({ askIfWanted }) => askIfWanted(view, () => this.#askHint()));
  }

  async #askHint() {
    const { v, view } = /** @type {Frame} */ (this.frame);
    const asking = { v, caption: { tip: { words: [t("bar.thinking")] } } };
    this.#hint = asking;
    this.refresh();
    try {
      const hint = await (await lazy("screens/game/hint.js")).fetchHint(view.id);
      if (this.#hint === asking) this.#hint = hint;
    } catch (error) {
      if (this.#hint === asking) this.#hint = undefined;
      if (this.frame?.v === v && !this.signal.aborted) complain(error);
    }
    if (!this.signal.aborted) this.refresh();
  }

  /** Draws all that lies around the cards. */
  refresh() {
    const { build, settled, lost, rematch } = this.connection;
    if (build && build !== boot.build && settled) upgrade();
    const title = offline ? t("game.offline") : lost && t("game.reconnecting");
    if (!this.frame) this.opening.textContent = lost ? errorText("offline") : t("game.opening");
    this.changes.dispatchEvent(new Event("change"));
    if (!this.frame || !this.table) return;

    const { view } = this.frame;
    const trouble = title && !view.offline ? { title, hints: meanwhile(view, this.connection.resigning) } : undefined;
    const offering = rematch.offered.filter((seat) => seat !== view.you && !view.players[seat].cpu);
    const offered = view.you !== null && !rematch.game && offering.length > 0;
    const offer = offered ? t("rematch.offered", namesOf(view, offering)) : undefined;
    if (offered && !this.#offered) sound("turn");
    this.#offered = offered;
    // While your own move is on its way, the log still ends with theirs.
    const moves = this.frame.pending.length ? [] : story(this.log.flat(), view);
    const told = this.#seatNews.length ? this.#seatNews : moves;
    // The tutorial's coach points at every move already.
    const hints = view.opponent === "cpu" && !(view.daily || view.offline || isTutorial(view));
    const hint = this.#hint?.v === this.frame.v && !this.frame.pending.length && this.#hint.caption;
    this.table.caption(
      Object.assign({ story: told, trouble, offer, hints }, hint, ...this.parts.map((part) => part.caption(view))),
    );
    this.#sidebar?.draw(view, this.log);
    this.#arrived &&= document.hidden;
    const state = view.result ? (offer ?? resultText(view).title) : (trouble?.title ?? turnText(view));
    const arrival = t(isLarge(view) ? "game.started" : "game.arrived", { name: nameOf(others(view)[0]) });
    setTitle(this.#arrived ? `${arrival} · ${state}` : state);
  }

  /** Uses a part of the page once it has loaded, unless the screen has been left. @template T @param {Promise<T>} part @param {(part: T) => unknown} use */
  #load(part, use) {
    return part.then((loaded) => this.signal.aborted || use(loaded));
  }
}

/** What goes on while this page has no connection. @param {View} view @param {boolean} resigning */
function meanwhile(view, resigning) {
  const { you, result, daily } = view;
  if (you === null || result) return [];
  const what = resigning ? "resigning" : hasLiveClock(view) ? "clock" : daily ? "race" : "moves";
  return [t(`meanwhile.${what}`), t(`meanwhile.${what}_short`)];
}

/** Keeps the deal's hash as it was before the end, for checking the shuffle afterwards. @param {View} view */
function noteDeal({ id, deal_hash: hash, turns, result, offline }) {
  if (result || offline || settings.deals.some((deal) => deal.id === id)) return;
  remember({ deals: [...settings.deals.slice(-199), { id, hash, turns }] });
}
