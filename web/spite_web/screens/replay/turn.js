// A costly turn on the replay's table: the better line of moves, or the one that was played.

import { Line } from "../../rules/line.js";
import { segments } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { control } from "../../widgets/controls.js";
import { factTexts } from "./facts.js";

/** @typedef {"better" | "played"} Way */

/** @type {Way[]} */
const LINES = ["better", "played"];

export class SteppedTurn {
  /** @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake
   * @param {import("./review.js").Exits} exits @param {Way} line @param {number} at */
  constructor(replay, mistake, exits, line = "better", at = 0) {
    this.replay = replay;
    this.mistake = mistake;
    this.exits = exits;
    this.line = line;
    /** How many moves of the line have been made. */
    this.at = Math.min(at, mistake[line].length);
    this.start = { ...replay.seenAt(mistake.move), you: replay.seat };
  }

  controls() {
    const { at, exits } = this;
    /** @param {Way} line */
    const choose = (line) => {
      this.line = line;
      this.#show(0);
    };
    const atEnd = String(at === this.mistake[this.line].length);
    return el(
      "div",
      { class: "controls lines", key: "turn" },
      control("back", t("pager.back"), () => this.step(at - 1), { "aria-disabled": String(at === 0) }),
      control("next", t("pager.next"), () => this.step(at + 1), { "aria-disabled": atEnd, "data-main": true }),
      segments(t("review.lines"), LINES, this.line, (line) => t(`line.${line}`), choose),
      control("again", t("try.short"), exits.attempt),
      control(exits.leave.symbol, exits.leave.short, exits.leave.go),
    );
  }

  /** @returns {Caption} */
  caption() {
    const { turn, cost, fact, [this.line]: moves } = this.mistake;
    const title = t(`line.${this.line}_title`, { turns: turn });
    const words = this.line === "better" ? factTexts(fact, this.start) : [t("review.cost", { cost })];
    return { story: [], pointed: moves[this.at], tip: { title, words, told: `${title}. ${words[0]}` } };
  }

  begin() {
    this.#show(this.at);
  }

  /** @param {number} to */
  step(to) {
    const at = Math.max(0, Math.min(to, this.mistake[this.line].length));
    if (at !== this.at) this.#show(at, at - this.at);
  }

  /** Both lines are foreseen, so neither shows a card that it would turn up or draw. @param {number} at */
  #show(at, by = 0) {
    this.at = at;
    this.replay.keepPlace(`#review-${this.mistake.turn}-${this.line}-${at}`);
    const { view, events } = new Line(this.start, this.mistake[this.line].slice(0, at));
    this.replay.show({ ...view, you: null }, by === 1 ? events : [], Math.abs(by) === 1 ? 300 : 0);
  }
}
