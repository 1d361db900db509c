// A costly turn on the replay's table: the better line, or the one that was played.

import { foresee } from "../../rules/moves.js";
import { segments } from "../../shell/frame.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { factTexts } from "./facts.js";

/** @typedef {"better" | "played"} Line */

export class Lines {
  /** @type {Line} */
  #line;
  #back = button("plain", () => this.step(this.at - 1), icon("back"), el("span", "", t("pager.back")));
  #next = button("plain", () => this.step(this.at + 1), icon("next"), el("span", "", t("pager.next")));

  /** @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake
   * @param {import("./review.js").Exits} exits @param {Line} line @param {number} at */
  constructor(replay, mistake, exits, line = "better", at = 0) {
    this.replay = replay;
    this.#line = line;
    /** How many moves of the line have been made. */
    this.at = Math.min(at, mistake[line].length);
    this.table = replay.table;
    this.mistake = mistake;
    this.start = { ...replay.seenAt(mistake.move), you: replay.seat };
    const names = ["better", "played"].map((line) => /** @type {[string, string]} */ ([line, t(`line.${line}`)]));
    this.controls = el(
      "div",
      "controls lines",
      this.#back,
      this.#next,
      segments(t("review.lines"), names, this.#line, (line) => {
        this.#line = /** @type {Line} */ (line);
        this.#show(0);
      }),
      button("plain", exits.attempt, icon("again"), el("span", "", t("try.short"))),
      button("plain", exits.review, icon("lens"), el("span", "", t("review.title"))),
    );
  }

  begin() {
    this.#show(this.at);
    this.#next.focus();
  }

  /** @param {number} to */
  step(to) {
    const at = Math.max(0, Math.min(to, this.mistake[this.#line].length));
    if (at !== this.at) this.#show(at, at - this.at);
  }

  /** Both lines are foreseen, so neither shows a card that it would turn up or draw. @param {number} at */
  #show(at, by = 0) {
    const { turn, cost, fact, [this.#line]: moves } = this.mistake;
    this.at = at;
    this.replay.keepPlace(`#review-${turn}-${this.#line}-${at}`);
    /** @type {{view: View, events: Api.GameEvent[]}} */
    let now = { view: this.start, events: [] };
    for (const move of moves.slice(0, at)) now = foresee(now.view, move) ?? now;
    const frame = { view: { ...now.view, you: null }, events: by === 1 ? now.events : [], pending: [] };
    this.table.show(frame, Math.abs(by) === 1 ? 300 : 0);

    const title = t(`line.${this.#line}_title`, { turns: turn });
    const words = this.#line === "better" ? factTexts(fact, this.start) : [t("review.cost", { cost })];
    this.table.caption({ story: [], pointed: moves[at], tip: { title, words, told: `${title}. ${words[0]}` } });
    this.#back.setAttribute("aria-disabled", String(at === 0));
    this.#next.setAttribute("aria-disabled", String(at === moves.length));
  }
}
