// A finished game, move by move. The server supplies every view.

import { Refusal, read, request } from "../../connection/api.js";
import { withCpusNamed } from "../../connection/connection.js";
import { slowness } from "../../connection/pace.js";
import { lazy } from "../../platform/loading.js";
import { boot } from "../../platform/settings.js";
import { patched } from "../../platform/values.js";
import { nearSeat, others } from "../../rules/seats.js";
import { framed, link } from "../../shell/frame.js";
import { complain, present, setTitle, taskButton } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { startGame } from "../../shell/starting.js";
import { story } from "../../table/narration.js";
import { Table } from "../../table/table.js";
import { button, el, fill, icon, refill } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { errorText, t } from "../../ui/words.js";
import { chart } from "../../widgets/chart.js";
import { dailyOpens } from "../../widgets/figures.js";
import { deadEnd, noGame } from "../../widgets/missing.js";
import { Sidebar } from "../../widgets/sidebar.js";
import { checkShuffle } from "./shuffle.js";

const MOVE_STAYS = 900;

/**
 * A turn of the review, while it has the table.
 * @typedef {object} Study
 * @property {Api.Mistake} mistake
 * @property {HTMLElement} controls They take the place of the replay's.
 * @property {() => void} begin
 * @property {number} [at] How many moves have been stepped through.
 * @property {(to: number) => void} [step]
 * @property {(wish: Intent) => void} [wish]
 */

/** @type {PageScreen} */
export function replay(_, signal) {
  const id = location.pathname.split("/")[2];
  framed(t("replay.title"), "narrow", el("h1", "opening", t("game.opening")));
  Promise.all([read("GET /games/{id}/replay", { id }, signal), read("GET /games/{id}", { id }, signal)]).then(
    ([answer, { state }]) => signal.aborted || new Replay(answer, state.you, signal),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      if (error.code !== "not_over") return noGame(error.code);
      deadEnd(t("replay.title"), errorText(error.code), link("gold", `/g/${id}`, t("watch.open")));
    },
  );
}

export class Replay {
  /** How many moves have been made on the table. */
  #at;
  #timer = 0;
  #placeTimer = 0;
  #keptAt = -Infinity;
  #chart = el("div", "panel paper chart");
  #toggle = button("plain", () => (this.#timer ? this.#pause() : this.#play()));
  #count = el("span", { class: "quiet", "aria-hidden": "true" });
  /** @type {Study | undefined} */
  study;

  /** @param {Api.Replay} answer @param {number | null} seat Yours, if you played. @param {AbortSignal} signal */
  constructor({ state, moves, result, hands_open: open }, seat, signal) {
    this.seat = seat;
    this.signal = signal;
    this.id = state.id;
    this.open = open;
    this.log = moves.map(({ events }) => events);
    // Even your own game is only watched here, from behind your seat.
    /** @type {View[]} */
    this.views = [{ ...withCpusNamed(state), you: null, behind: seat ?? state.you ?? 0, result: null }];
    for (const [i, { ops }] of moves.entries()) this.views.push(patched(this.views[i], ops));
    this.views[moves.length].result = result;
    this.#at = this.#within(Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10) || 0);

    const menu = () => button("plain menu", () => this.#openMenu(), t("menu.title"), icon("menu"));
    const onIntent = (/** @type {Intent} */ wish) =>
      wish.type === "result" ? this.#openMenu() : this.study?.wish?.(wish);
    // After a reload in a turn of the review, the other hands must not show while that turn is fetched.
    const studied = seat !== null && location.hash.startsWith("#review-");
    this.table = new Table(studied ? this.seenAt(this.#at) : this.views[this.#at], { onIntent, signal });
    this.sidebar = new Sidebar(menu(), signal, t("replay.title"));
    this.sidebar.panels.append(this.#chart, this.#reviewButton() || "", this.#actions());
    this.slider = el("input", {
      type: "range",
      max: moves.length,
      "aria-label": t("replay.move"),
      oninput: ({ target }) => this.#step(Number(target.value)),
    });
    this.controls = el(
      "div",
      "controls",
      button("plain", () => this.#step(this.#at - 1), icon("back"), el("span", "", t("pager.back"))),
      this.#toggle,
      button("plain", () => this.#step(this.#at + 1), icon("next"), el("span", "", t("pager.next"))),
      el("div", "seek", this.slider, this.#count),
      menu(),
    );
    const main = el("main", "", el("h1", "unseen", t("replay.title")), this.table.element, this.controls);
    present(el("div", "game replay", main, this.sidebar.element));
    setTitle(t("replay.title"));
    this.table.draw();
    this.#pause();
    this.#draw();
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.#pause());
    if (location.hash === "#shuffle" && open) this.#checkShuffle();
    if (location.hash.startsWith("#review") && seat !== null) this.#review(location.hash).catch(complain);
  }

  /** The table as you saw it then, which is what a turn is judged on. @param {number} move @returns {View} */
  seenAt(move) {
    const view = this.views[move];
    const players = view.players.map((player, seat) =>
      seat === this.seat ? { ...player, stand_in: undefined, forfeited: undefined } : { ...player, hand: null },
    );
    return { ...view, players, result: null };
  }

  /** Lends the table to a turn of the review, or takes it back. @param {Study} [study] */
  lend(study) {
    this.#pause();
    (this.study?.controls ?? this.controls).replaceWith(study?.controls ?? this.controls);
    this.study = study;
    this.table.element.parentElement?.classList.toggle("trying", Boolean(study?.wish));
    this.#at = study?.mistake.move ?? this.#at;
    this.#draw();
    if (study) return study.begin();
    this.keepPlace("");
    this.table.show({ view: this.views[this.#at], events: [], pending: [] }, 0);
    this.#toggle.focus();
  }

  /** @param {string} [place] The end of an address that leads to one of its turns. */
  async #review(place) {
    this.#pause();
    const { openReview } = await lazy("screens/replay/review.js");
    if (this.signal.aborted) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    openReview(this, place);
  }

  /** The piles and the inputs have their own use for the arrows. @param {KeyboardEvent} event */
  #press({ key, altKey, defaultPrevented, target }) {
    const at = this.study?.at ?? this.#at;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[key];
    const taken = altKey || defaultPrevented || target instanceof HTMLInputElement;
    if (to === undefined || taken || document.querySelector("dialog[open]")) return;
    if (this.study) this.study.step?.(to);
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
    fill(this.#toggle, icon("pause"), el("span", "", t("replay.pause")));
    next();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(this.#toggle, icon("play"), el("span", "", t("replay.play")));
  }

  /** @param {number} move */
  #goTo(move) {
    const by = move - this.#at;
    if (!by) return;
    this.#at = move;
    const events = by === 1 ? this.log[move - 1] : [];
    this.table.show({ view: this.views[move], events, pending: [] }, Math.abs(by) === 1 ? 300 : 0);
    this.#draw();
    this.keepPlace("");
  }

  /** Puts the place on show in the address, for a reload. @param {string} hash */
  keepPlace(hash) {
    if (this.signal.aborted) return;
    // Not at every step: a browser allows only so many changes of address in a row.
    clearTimeout(this.#placeTimer);
    if (performance.now() - this.#keptAt < 400) this.#placeTimer = setTimeout(() => this.keepPlace(hash), 400);
    else {
      this.#keptAt = performance.now();
      history.replaceState(history.state, "", `?move=${this.#at}${hash}`);
    }
  }

  #draw() {
    const view = this.views[this.#at];
    const log = this.log.slice(0, this.#at);
    const place = t("replay.at", { move: this.#at, moves: this.log.length });
    this.slider.value = String(this.#at);
    this.slider.setAttribute("aria-valuetext", place);
    fill(this.#count, place);
    const told = story(log.flat(), view);
    this.table.caption({ story: told.length ? told : [t(this.open ? "replay.open" : "replay.closed")] });
    this.sidebar.draw(view, log);
    refill(this.#chart, view.turns, () => this.#drawChart());
  }

  #drawChart() {
    return chart(this.views[this.log.length], this.log.flat(), { marked: this.views[this.#at].turns });
  }

  #openMenu() {
    this.#pause();
    const ways = el(
      "div",
      "items",
      link("raised", "/", icon("home"), t("home")),
      link("raised", `/g/${this.id}`, icon("flag"), t("bar.result")),
    );
    openSheet(
      t("replay.title"),
      ways,
      this.#reviewButton(),
      el("div", "panel paper chart", ...this.#drawChart()),
      this.#actions(),
    );
  }

  #reviewButton() {
    return this.seat !== null && taskButton("gold", () => this.#review(), icon("lens"), t("review.title"));
  }

  #actions() {
    const share = () => {
      const title = t("replay.link");
      openSheet(title, linkBox(title, `${boot.origin}/g/${this.id}/replay?move=${this.#at}`));
    };
    const linkButton = button("raised", share, icon("link"), t("replay.link"));
    const when = dailyOpens(this.views[0]) || "";
    if (!this.open) return el("div", "stack", linkButton, el("p", "quiet", t("replay.secret", { when })));
    const file = { class: "raised", href: `/api/games/${this.id}/record`, download: `spite-${this.id}.json` };
    return el(
      "div",
      "items",
      linkButton,
      el("a", file, icon("save"), t("replay.download")),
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
    checkShuffle(this.views, this.log, this.signal);
  }
}
