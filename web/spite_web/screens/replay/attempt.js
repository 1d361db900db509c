// A costly turn, played again on the replay's table. Its moves are foreseen, so it knows no card that they would bring.

import { request } from "../../connection/api.js";
import { last } from "../../platform/values.js";
import { foresee, isDiscard } from "../../rules/moves.js";
import { closeDialogs } from "../../shell/dialogs.js";
import { menuItem, openSheet } from "../../shell/sheet.js";
import { codeOf, sleep } from "../../shell/tasks.js";
import { meter } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { redraw } from "../../ui/render.js";
import { errorText, percentText, t } from "../../ui/words.js";
import { factTexts } from "./facts.js";
import { control } from "./turn.js";

const FLIGHT = 220;
/** The last card is seen to land before the verdict covers it. */
const LANDING = 600;

export class Attempt {
  /** Each move so far, with the view after it. @type {{move: Move, view: View}[]} */
  #made = [];
  /** @type {Caption["tip"]} */
  #tip;

  /** @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake @param {import("./review.js").Exits} exits */
  constructor(replay, mistake, exits) {
    this.replay = replay;
    this.table = replay.table;
    this.mistake = mistake;
    this.exits = exits;
    this.start = { ...replay.seenAt(mistake.move), you: replay.seat };
  }

  controls() {
    const { exits } = this;
    return el(
      "div",
      { class: "controls attempt", key: "attempt" },
      control("again", t("try.restart"), exits.attempt),
      control("bulb", t("try.better"), exits.better),
      control("lens", t("review.title"), exits.review),
    );
  }

  /** @returns {Caption} */
  caption() {
    return { story: this.#made.length ? [] : [t("try.intro", { turns: this.mistake.turn })], tip: this.#tip };
  }

  get #view() {
    return last(this.#made)?.view ?? this.start;
  }

  begin() {
    const intro = t("try.intro", { turns: this.mistake.turn });
    this.replay.keepPlace(`#review-${this.mistake.turn}-try`);
    this.#show([], 0);
    this.table.announce(intro);
  }

  /** @param {Intent} intent */
  act(intent) {
    if (intent.type === "move") this.#play({ from: intent.from, to: intent.to });
    if (intent.type === "undo" && this.#made.pop()) this.#show([{ type: "undo", seat: this.start.turn }], FLIGHT);
  }

  /** @param {Move} move */
  #play(move) {
    const next = foresee(this.#view, move);
    if (!next) return;
    const { view, events } = next;
    this.#made.push({ move, view });
    const ends = isDiscard(move) || move.from.endsWith("payoff") || !view.players[this.start.turn].hand_count;
    if (!ends) return this.#show(events, FLIGHT);
    // Nobody's turn follows, and the cards can no longer be moved.
    const { turn, turns } = this.start;
    this.replay.show({ ...view, turn, turns, you: null }, events, FLIGHT);
    this.#ask();
  }

  /** Any move can be taken back, since none has shown a card. @param {Api.GameEvent[]} events @param {number} flight */
  #show(events, flight) {
    this.table.choice = {};
    this.replay.show({ ...this.#view, can_undo: this.#made.length > 0 }, events, flight);
  }

  async #ask() {
    const title = t("try.title", { turns: this.mistake.turn });
    this.#say(title, [t("bar.thinking")]);
    const body = { move: this.mistake.move, line: this.#made.map(({ move }) => move) };
    const landed = sleep(LANDING);
    try {
      const tried = await request("POST /games/{id}/try", { id: this.replay.id, body });
      await landed;
      this.#tell(tried);
    } catch (error) {
      const words = errorText(codeOf(error));
      this.#say(title, [words]);
      this.#open(title, (sheet) => [
        el("p", "", words),
        menuItem(sheet, "again", t("try.ask"), () => this.#ask(), "gold"),
      ]);
    }
  }

  /** @param {Api.Tried} tried */
  #tell({ verdict, chances, fact }) {
    const title = t(`verdict.${verdict}`);
    const words = fact ? factTexts(fact, this.start) : [t("try.well_done")];
    const bars = () =>
      /** @type {const} */ (["tried", "better", "played"]).map((line) => [
        el("span", "", t(`try.${line}`)),
        el("b", "", percentText(chances[line])),
        meter(chances[line] / 100, line),
      ]);
    const { exits } = this;
    this.#say(title, words);
    this.#open(title, (sheet) => [
      el("p", "", words[0]),
      el("div", "compared", el("h3", "", t("review.chart")), bars()),
      menuItem(sheet, "again", t("try.once_more"), exits.attempt, fact ? "gold" : "raised"),
      menuItem(sheet, "bulb", t("try.see"), exits.better),
      menuItem(sheet, "lens", t("try.back"), exits.review, fact ? "raised" : "gold"),
    ]);
  }

  /** @param {string} title @param {string[]} words */
  #say(title, words) {
    this.#tip = { title, words, told: `${title}. ${words[0]}` };
    redraw();
  }

  /** @param {string} title @param {Parameters<typeof openSheet>[1]} content */
  #open(title, content) {
    // An answer may come after the player has gone on to something else.
    if (this.replay.turn !== this || this.replay.signal.aborted) return;
    closeDialogs();
    openSheet(title, content);
  }
}
