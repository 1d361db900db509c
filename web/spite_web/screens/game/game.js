// A game's address: the invitation or the search while a seat is free, and then the table.

import { request } from "../../connection/api.js";
import { Connection } from "../../connection/connection.js";
import { news, roomOf } from "../../connection/news.js";
import { Pace } from "../../connection/pace.js";
import { socketTransport } from "../../connection/socket.js";
import { hasLiveClock } from "../../connection/time.js";
import { upgrade } from "../../platform/files.js";
import { lazy } from "../../platform/loading.js";
import { offline, offlineMode } from "../../platform/network.js";
import { boot, remember, settings } from "../../platform/settings.js";
import { isLarge, isYourTurn, nearSeat, others, ownEntry } from "../../rules/seats.js";
import { dotted, opening } from "../../shell/frame.js";
import { can, freeSeats } from "../../shell/games.js";
import { addressed, go } from "../../shell/navigation.js";
import { isTutorial, offerDevice } from "../../shell/starting.js";
import { beforeDraw, codeOf, load, onChange, taskButton } from "../../shell/tasks.js";
import { comingsAndGoings, headStartText, resultText, story, turnText } from "../../table/narration.js";
import { sound } from "../../table/sound.js";
import { Table } from "../../table/table.js";
import { el, icon } from "../../ui/dom.js";
import { foreign, redraw } from "../../ui/render.js";
import { errorText, nameOf, namesOf, t } from "../../ui/words.js";
import { sidebar } from "../../widgets/sidebar.js";
import { Curtain } from "./curtain.js";

/** The last card lands before the result covers it. */
const LANDING = 900;

/** @type {PageScreen} */
export function game(signal) {
  const id = addressed();
  /** One close code stands for several refusals, which the game's route tells apart. @param {string} code */
  async function refused(code) {
    const exact = await request("GET /games/{id}", { id }).then(() => code, codeOf);
    const { noGame } = await lazy("widgets/missing.js");
    // An erased player's table is opened again, as for anyone who watches.
    return code === "unauthorized" ? undefined : () => noGame(exact === "offline" ? code : exact);
  }
  return new GameScreen({ transport: socketTransport(id), refused }, signal).draw;
}

/**
 * Where a game is played.
 * @typedef {object} GameSource
 * @property {Transport} transport
 * @property {(code: string) => Promise<(() => Drawing) | undefined>} refused Gives the view for when it is not there.
 * @property {GameFeature} [feature] What that place adds to the table,
 * @property {import("./result.js").Ending} [ending] and to the result.
 */

export class GameScreen {
  /** The frame on show, which may be behind the server's. @type {Frame | undefined} */
  #frame;
  /** @type {GameFeature[]} */
  features = [];
  /** @type {Table | undefined} */
  #table;
  /** A table lasts while one seat is the near one. */
  #tableLife = new AbortController();
  /** What shows in the table's place: the invitation, the search, or why there is no game.
   * @type {{value?: () => Drawing} | undefined} */
  #instead;
  /** Whether the last seat was taken while this tab was hidden. */
  #arrived = false;
  #resultTimer = 0;
  /** The result waits for it. @type {Promise<unknown> | undefined} */
  #roomFeature;
  /** Who has left their seat or come back, which is told until the turn ends. @type {string[]} */
  #seatNews = [];
  /** The latest hint, which shows only at its own version. @type {{v: number, caption: Partial<Caption>} | undefined} */
  hint;
  #curtain;

  /** @param {GameSource} source @param {AbortSignal} signal */
  constructor(source, signal) {
    this.source = source;
    this.signal = signal;
    this.#curtain = new Curtain(source.transport, (frame, flight) => this.#show(frame, flight), signal);
    this.pace = new Pace((frame, flight) => this.#curtain.pass(frame, flight), signal);
    /** @param {string} code */
    const refused = (code) => {
      this.#instead = load(() => source.refused(code));
    };
    this.connection = new Connection(
      source.transport,
      { frame: (frame) => this.pace.add(frame), status: redraw, refused },
      signal,
    );
    signal.addEventListener("abort", () => this.#tableLife.abort());
    onChange(
      signal,
      () => Boolean(this.#table && this.#rematchOffer),
      (offered) => offered && sound("turn"),
    );
    beforeDraw(signal, () => {
      const { build, settled } = this.connection;
      if (build && build !== boot.build && settled) upgrade();
      this.#arrived &&= document.hidden;
      this.#findRoom();
    });
    onChange(
      signal,
      () => offlineMode && Boolean(this.#table),
      (hasFailed) => hasFailed && offerDevice(this.view),
    );
  }

  /** Only once the first has come. */
  get frame() {
    return /** @type {Frame} */ (this.#frame);
  }

  get view() {
    return this.frame.view;
  }

  /** Only once the game has started. */
  get table() {
    return /** @type {Table} */ (this.#table);
  }

  /** The events of each change, up to the frame on show. */
  get log() {
    return this.connection.log.slice(0, this.frame.v + 1);
  }

  /** @returns {Drawing} */
  draw = () => {
    const table = this.#table;
    if (this.#instead?.value) return this.#instead.value();
    if (!table) return opening(this.connection.lost ? errorText("offline") : t("game.opening"));
    const { view } = this;
    const main = el(
      "main",
      { key: `seat ${table.near.seat}`, onmount: () => this.#greet(table), ondraw: () => table.caption(this.#caption) },
      el("h1", "unseen", t("name")),
      this.features.map((feature) => feature.banner?.(view)),
      foreign(table.element),
    );
    const own = { title: view.daily ? t("race.title") : undefined, menu: this.#menuButton(), panels: this.panels() };
    const element = el("div", "game", main, sidebar(view, this.log, own));
    return { title: this.#title, element, tellsOfTrouble: true, turned: this.#curtain.turned };
  };

  /** They show beside the table, and in the menu. */
  panels() {
    return this.features.map((feature) => feature.panel?.(this.view));
  }

  /** @param {Frame} frame @param {number} flight */
  #show(frame, flight) {
    const before = this.#frame?.view;
    const { view } = frame;
    this.#frame = frame;
    redraw();
    if (!before) noteDeal(view);
    if (freeSeats(view)) return this.#wait(before);

    if (before?.status === "waiting") this.#arrived = before.you !== null;
    const comings = before ? comingsAndGoings(before, view) : [];
    if (comings.length || before?.turns !== view.turns || frame.cause === "own") this.#seatNews = comings;
    // The table sounds only the moves that it shows, and neither of these is one.
    const turnCame = frame.cause === "snapshot" && before?.turns !== view.turns && isYourTurn(view);
    if (before && view.you !== null && (before.status === "waiting" || turnCame)) sound("turn");
    if (!this.#table) this.#begin();
    if (this.#table?.near.seat === nearSeat(view)) this.#table.show(frame, flight);
    else this.#sitDown();
    this.#findRoom();
    if (view.result && !before?.result) {
      const pause = before && view.result.reason !== "resign" ? LANDING : 0;
      this.#resultTimer = setTimeout(() => this.#openResult(), pause);
    } else if (!view.result && ownEntry(view)?.forfeited && !(before && ownEntry(before)?.forfeited))
      this.#openResult();
  }

  /** A seat is free. @param {View} [before] */
  #wait(before) {
    const { view } = this;
    if (roomOf(view) || (before && (view.opponent !== "anyone" || before.you === view.you))) return;
    this.#instead = load(async () =>
      view.opponent === "anyone" && view.you !== null
        ? (await lazy("screens/game/search.js")).search(this)
        : (await lazy("screens/game/invitation.js")).invitation(this),
    );
  }

  #sitDown() {
    this.#tableLife.abort();
    this.#tableLife = new AbortController();
    const { signal } = this.#tableLife;
    this.#table = new Table(this.view, { onIntent: (intent) => this.#do(intent), corner: this.#menuButton(), signal });
    this.#instead = undefined;
  }

  #begin() {
    const { view } = this;
    if (this.source.feature) this.features.push(this.source.feature);
    if ((view.you !== null || view.shared) && !view.result) dispatchEvent(new Event("seated"));
    if (view.daily) this.#attach(lazy("screens/game/race.js"));
    if (view.turn_seconds) this.#attach(lazy("screens/game/clock.js"));
    if (isTutorial(view)) this.#attach(lazy("widgets/tutorial.js"));
    if (view.opponent !== "here") this.#attach(lazy("screens/game/presence.js"));
    // Fetched now, so that they open at once, and without a connection too.
    lazy("screens/game/menu.js");
    lazy("screens/game/result.js");
  }

  /** @param {Table} table It has just come onto the page. */
  #greet(table) {
    const { view } = this;
    table.draw();
    table.element.focus();
    table.announce(view.result ? resultText(view).title : turnText(view), t("keys.hint"));
  }

  #menuButton() {
    const open = async () => (await lazy("screens/game/menu.js")).openMenu(this);
    return taskButton("plain menu", open, t("menu.title"), icon("menu"));
  }

  /** A member who only watches learns from their own news that the game is their room's. */
  #findRoom() {
    const room = this.#frame && !this.#roomFeature && roomOf(this.view);
    if (!room) return;
    if (this.#table) this.#roomFeature = this.#attach(lazy("screens/game/room.js"));
    else {
      // A room's seats are filled in the room, so that the address on show is the one to send.
      news.awaited = this.view.id;
      go(`/r/${room}`, "replaceState");
    }
  }

  /** @param {Promise<{attach(screen: GameScreen): GameFeature}>} loading */
  #attach(loading) {
    return this.#use(loading, ({ attach }) => this.features.push(attach(this)));
  }

  /** @param {Intent} intent */
  #do(intent) {
    if (intent.type === "skip") this.pace.skip();
    else if (intent.type === "keys") this.#use(lazy("screens/game/menu.js"), ({ openKeys }) => openKeys());
    else if (intent.type === "claim") this.#use(lazy("screens/game/presence.js"), ({ claim }) => claim(this));
    else if (intent.type === "hint") this.#use(lazy("screens/game/hint.js"), ({ askForHint }) => askForHint(this));
    else if (intent.type === "result") this.#openResult();
    else this.connection.act(intent);
  }

  #openResult() {
    clearTimeout(this.#resultTimer);
    if (!this.view.result) this.#use(lazy("screens/game/lost.js"), ({ tellOfLoss }) => tellOfLoss(this));
    else
      this.#use(Promise.all([lazy("screens/game/result.js"), this.#roomFeature]), ([result]) =>
        result.openResult(this),
      );
  }

  get #trouble() {
    const title = offline ? t("game.offline") : this.connection.lost && t("game.reconnecting");
    return title && !this.view.offline ? { title, hints: meanwhile(this.view, this.connection.resigning) } : undefined;
  }

  get #rematchOffer() {
    const { view } = this;
    const { offered, game } = this.connection.rematch;
    const offering = offered.filter((seat) => seat !== view.you && !view.players[seat].cpu);
    return can(view, "rematch") && !game && offering.length ? t("rematch.offered", namesOf(view, offering)) : undefined;
  }

  /** All that lies around the cards. @returns {Caption} */
  get #caption() {
    const { v, view, pending } = this.frame;
    // While your own move is on its way, the log still ends with theirs.
    const moves = pending.length ? [] : story(this.log.flat(), view);
    // The bar has room to name two head starts. The pay-off piles show them all.
    const namesHeadStarts = view.turns === 1 && (view.rules.head_start ?? []).filter(Boolean).length <= 2;
    const standing = [namesHeadStarts && headStartText(view), view.shared && t("curtain.hidden")];
    return Object.assign(
      {
        story: [this.#seatNews, moves].find(({ length }) => length) ?? standing.filter(Boolean),
        cover: this.#curtain.cover,
        trouble: this.#trouble,
        offer: this.#rematchOffer,
        // The tutorial's coach points at every move already.
        hints: can(view, "hint") && !isTutorial(view),
      },
      this.hint?.v === v && !pending.length && !view.shared && this.hint.caption,
      ...this.features.map((feature) => feature.caption(view)),
    );
  }

  get #title() {
    const { view } = this;
    const state = view.result
      ? (this.#rematchOffer ?? resultText(view).title)
      : (this.#trouble?.title ?? turnText(view));
    return dotted(
      this.#arrived && t(isLarge(view) ? "game.started" : "game.arrived", { name: nameOf(others(view)[0]) }),
      state,
    );
  }

  /** Uses a module once it has loaded, unless the screen has been left. @template T @param {Promise<T>} loading @param {(loaded: T) => unknown} use */
  async #use(loading, use) {
    const loaded = await loading;
    if (!this.signal.aborted) use(loaded);
    redraw();
  }
}

/** What goes on while this page has no connection. @param {View} view @param {boolean} resigning */
function meanwhile(view, resigning) {
  const { you, result, daily } = view;
  if ((you === null && !view.shared) || result) return [];
  const what = resigning ? "resigning" : hasLiveClock(view) ? "clock" : daily ? "race" : "moves";
  return [t(`meanwhile.${what}`), t(`meanwhile.${what}_short`)];
}

/** Keeps the deal's hash as it was before the end, for checking the shuffle afterwards. @param {View} view */
function noteDeal({ id, deal_hash: hash, turns, result, offline }) {
  if (result || offline || settings.deals.some((deal) => deal.id === id)) return;
  remember({ deals: [...settings.deals.slice(-199), { id, hash, turns }] });
}
