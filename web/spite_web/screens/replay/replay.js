// A finished game, move by move. The server supplies every view.

import { read, request } from "../../connection/api.js";
import { withCpusNamed } from "../../connection/connection.js";
import { slowness } from "../../connection/pace.js";
import { lazy } from "../../platform/loading.js";
import { boot } from "../../platform/settings.js";
import { patched } from "../../platform/values.js";
import { nearSeat, others } from "../../rules/seats.js";
import { closeDialogs, dialogs } from "../../shell/dialogs.js";
import { homeLink, opening } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { addressed } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { startGame } from "../../shell/starting.js";
import { complain, load, taskButton } from "../../shell/tasks.js";
import { story } from "../../table/narration.js";
import { Table } from "../../table/table.js";
import { headline, link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { afterDraw, foreign, redraw } from "../../ui/render.js";
import { linkBox } from "../../ui/share.js";
import { errorText, t } from "../../ui/words.js";
import { chart } from "../../widgets/chart.js";
import { control } from "../../widgets/controls.js";
import { dailyOpens } from "../../widgets/figures.js";
import { deadEnd, noGame } from "../../widgets/missing.js";
import { sidebar } from "../../widgets/sidebar.js";
import { checkShuffle, recordLink } from "./shuffle.js";

const MOVE_STAYS = 900;

/**
 * A turn of the review, while it has the table.
 * @typedef {object} ReviewedTurn
 * @property {Api.Mistake} mistake
 * @property {() => Child} controls They take the place of the replay's.
 * @property {() => Caption} caption
 * @property {() => void} begin
 * @property {number} [at] How many moves have been stepped through.
 * @property {(to: number) => void} [step]
 * @property {(intent: Intent) => void} [act]
 */

/** @type {PageScreen} */
export function replay(signal) {
  const id = addressed();
  const seat = new URLSearchParams(location.search).get("seat") ?? undefined;
  const loaded = load(() => fetchReplay(id, seat, true, signal));
  return () => {
    const { value, refusal } = loaded;
    if (refusal === "not_over")
      return deadEnd(t("replay.title"), errorText(refusal), link("gold", `/g/${id}`, t("watch.open")));
    return refusal ? noGame(refusal) : (value?.draw() ?? opening(t("game.opening")));
  };
}

/** @param {string} id @param {string | undefined} seat One of yours, at a device that was shared.
 * @param {boolean} isAddressed Whether the address names the place on show. @param {AbortSignal} signal */
export async function fetchReplay(id, seat, isAddressed, signal) {
  const [answer, { state }] = await Promise.all([
    read("GET /games/{id}/replay", { id, seat }, signal),
    read("GET /games/{id}", { id, seat }, signal),
  ]);
  return signal.aborted ? undefined : new Replay(answer, state, isAddressed, signal);
}

export class Replay {
  /** How many moves have been made on the table. */
  #at;
  #timer = 0;
  #placeTimer = 0;
  #keptAt = -Infinity;
  #isAddressed;
  /** @type {ReviewedTurn | undefined} */
  turn;

  /** @param {Api.Replay} answer @param {View} own The game, as you may see it. @param {boolean} isAddressed
   * @param {AbortSignal} signal */
  constructor({ state, moves, result, hands_open: open }, own, isAddressed, signal) {
    const place = isAddressed ? location.hash : "";
    this.#isAddressed = isAddressed;
    this.seat = own.you;
    this.reviewable = can(own, "review");
    this.signal = signal;
    this.id = state.id;
    this.open = open;
    this.log = moves.map(({ events }) => events);
    // Even your own game is only watched here, from behind your seat.
    /** @type {View[]} */
    this.views = [{ ...withCpusNamed(state), you: null, behind: own.you ?? state.you ?? 0, result: null }];
    for (const [i, { ops }] of moves.entries()) this.views.push(patched(this.views[i], ops));
    this.views[moves.length].result = result;
    this.#at = this.#within(Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10) || 0);

    const onIntent = (/** @type {Intent} */ intent) =>
      intent.type === "result" ? this.#openMenu() : this.turn?.act?.(intent);
    // After a reload in a turn of the review, the other hands must not show while that turn is fetched.
    const inTurn = this.reviewable && place.startsWith("#review-");
    this.table = new Table(inTurn ? this.seenAt(this.#at) : this.views[this.#at], { onIntent, signal });
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.#pause());
    if (place === "#shuffle" && open) this.#checkShuffle();
    if (place.startsWith("#review") && this.reviewable) this.#review(place).catch(complain);
  }

  /** @returns {Drawing} */
  draw() {
    const { table, turn } = this;
    const [view, log, title] = [this.views[this.#at], this.log.slice(0, this.#at), t("replay.title")];
    const told = story(log.flat(), view);
    const caption = turn?.caption() ?? { story: told.length ? told : [t(this.open ? "replay.open" : "replay.closed")] };
    const main = el(
      "main",
      {
        class: turn?.act && "trying",
        key: "replay",
        onmount: () => table.draw(),
        ondraw: () => table.caption(caption),
      },
      headline(title, "unseen"),
      foreign(table.element),
      turn?.controls() ?? this.#controls(),
    );
    const panels = [this.#chart(), this.#reviewButton(), this.#actions()];
    const element = el("div", "game replay", main, sidebar(view, log, { title, menu: this.#menuButton(), panels }));
    return { title, element, tellsOfTrouble: true };
  }

  #controls() {
    const place = t("replay.at", { move: this.#at, moves: this.log.length });
    const slider = el("input", {
      type: "range",
      max: this.log.length,
      value: this.#at,
      "aria-label": t("replay.move"),
      "aria-valuetext": place,
      oninput: ({ target }) => this.#step(Number(target.value)),
    });
    return el(
      "div",
      "controls",
      control("back", t("pager.back"), () => this.#step(this.#at - 1)),
      this.#timer
        ? control("pause", t("replay.pause"), () => this.#pause())
        : control("play", t("replay.play"), () => this.#play(), { "data-main": true }),
      control("next", t("pager.next"), () => this.#step(this.#at + 1)),
      el("div", "seek", slider, el("span", { class: "quiet", "aria-hidden": "true" }, place)),
      this.#menuButton(),
    );
  }

  #menuButton() {
    return button("plain menu", () => this.#openMenu(), t("menu.title"), icon("menu"));
  }

  /** @param {View} view @param {Api.GameEvent[]} events @param {number} flight In ms. */
  show(view, events, flight) {
    this.table.show({ view, events, pending: [] }, flight);
    redraw();
  }

  /** The table as you saw it then, which is what a turn is judged on. @param {number} move @returns {View} */
  seenAt(move) {
    const view = this.views[move];
    const players = view.players.map((player, seat) =>
      seat === this.seat ? { ...player, stand_in: undefined, forfeited: undefined } : { ...player, hand: null },
    );
    return { ...view, players, result: null };
  }

  /** Puts a turn of the review on the table, or else the whole game again. @param {ReviewedTurn} [turn] */
  showTurn(turn) {
    this.#pause();
    this.turn = turn;
    this.#at = turn?.mistake.move ?? this.#at;
    afterDraw(() => /** @type {HTMLElement} */ (document.querySelector("[data-main]") ?? this.table.element).focus());
    if (turn) return turn.begin();
    this.keepPlace("");
    this.show(this.views[this.#at], [], 0);
  }

  /** @param {string} [place] The end of an address that leads to one of its turns. */
  async #review(place) {
    this.#pause();
    const { openReview } = await lazy("screens/replay/review.js");
    if (this.signal.aborted) return;
    closeDialogs();
    openReview(this, place);
  }

  /** The piles and the inputs have their own use for the arrows. @param {KeyboardEvent} event */
  #press({ key, altKey, defaultPrevented, target }) {
    const at = this.turn?.at ?? this.#at;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[key];
    const taken = altKey || defaultPrevented || target instanceof HTMLInputElement;
    if (to === undefined || taken || dialogs.length) return;
    if (this.turn) this.turn.step?.(to);
    else this.#step(to);
  }

  /** @param {number} move */
  #within(move) {
    return Math.max(0, Math.min(move, this.log.length));
  }

  /** @param {number} move */
  #step(move) {
    this.#pause();
    this.#goTo(this.#within(move));
  }

  #play() {
    if (this.#at === this.log.length) this.#goTo(0);
    const next = () => (this.#at < this.log.length ? this.#goTo(this.#at + 1) : this.#pause());
    this.#timer = setInterval(next, MOVE_STAYS * slowness());
    next();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    redraw();
  }

  /** @param {number} move */
  #goTo(move) {
    const by = move - this.#at;
    if (!by) return;
    this.#at = move;
    const events = by === 1 ? this.log[move - 1] : [];
    this.show(this.views[move], events, Math.abs(by) === 1 ? 300 : 0);
    this.keepPlace("");
  }

  /** Puts the place on show in the address, for a reload. @param {string} hash */
  keepPlace(hash) {
    if (this.signal.aborted || !this.#isAddressed) return;
    // Not at every step: a browser allows only so many changes of address in a row.
    clearTimeout(this.#placeTimer);
    if (performance.now() - this.#keptAt < 400) this.#placeTimer = setTimeout(() => this.keepPlace(hash), 400);
    else {
      this.#keptAt = performance.now();
      const query = new URLSearchParams(location.search);
      query.set("move", String(this.#at));
      history.replaceState(history.state, "", `?${query}${hash}`);
    }
  }

  #chart() {
    const marked = this.views[this.#at].turns;
    return el("div", "panel paper chart", chart(this.views[this.log.length], this.log.flat(), { marked }));
  }

  #openMenu() {
    this.#pause();
    openSheet(t("replay.title"), () => [
      el("div", "items", homeLink("raised"), link("raised", `/g/${this.id}`, icon("flag"), t("bar.result"))),
      this.#reviewButton(),
      this.#chart(),
      this.#actions(),
    ]);
  }

  #reviewButton() {
    return this.reviewable && taskButton("gold", () => this.#review(), icon("lens"), t("review.title"));
  }

  #actions() {
    const [title, url] = [t("replay.link"), `${boot.origin}/g/${this.id}/replay?move=${this.#at}`];
    const linkButton = button("raised", () => openSheet(title, () => linkBox(title, url)), icon("link"), title);
    const when = dailyOpens(this.views[0]) || "";
    if (!this.open) return el("div", "stack", linkButton, el("p", "quiet", t("replay.secret", { when })));
    return el(
      "div",
      "items",
      linkButton,
      recordLink(this.id),
      taskButton("raised", () => this.#playAgain(), icon("again"), t("replay.again")),
      button("raised", () => this.#checkShuffle(), icon("tick"), t("shuffle.title")),
    );
  }

  async #playAgain() {
    const { seed, rules } = await request("GET /games/{id}/record", { id: this.id });
    const seat = nearSeat(this.views[0]);
    const level = /** @type {Level | undefined} */ (others(this.views[0]).find(({ cpu }) => cpu)?.cpu);
    await startGame({ opponent: "cpu", level, seed, rules, seat });
  }

  #checkShuffle() {
    this.#pause();
    checkShuffle(this.views, this.log);
  }
}
