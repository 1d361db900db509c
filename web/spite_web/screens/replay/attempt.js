// A costly turn, played again on the replay's table. Its moves are foreseen, so it knows no card that they would bring.

import { Refusal, request } from "../../connection/api.js";
import { last } from "../../platform/values.js";
import { foresee, isDiscard } from "../../rules/moves.js";
import { openSheet } from "../../shell/sheet.js";
import { button, el, icon } from "../../ui/dom.js";
import { errorText, percentText, t } from "../../ui/words.js";
import { factTexts } from "./facts.js";

const FLIGHT = 220;
/** The last card is seen to land before the verdict covers it. */
const LANDING = 600;

export class Attempt {
  /** Each move so far, with the view after it. @type {{move: Move, view: View}[]} */
  #made = [];

  /** @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake @param {import("./review.js").Exits} exits */
  constructor(replay, mistake, exits) {
    this.replay = replay;
    this.table = replay.table;
    this.mistake = mistake;
    this.exits = exits;
    this.start = { ...replay.seenAt(mistake.move), you: replay.seat };
    this.controls = el(
      "div",
      "controls attempt",
      button("plain", exits.attempt, icon("again"), el("span", "", t("try.restart"))),
      button("plain", exits.better, icon("bulb"), el("span", "", t("try.better"))),
      button("plain", exits.review, icon("lens"), el("span", "", t("review.title"))),
    );
  }

  get #view() {
    return last(this.#made)?.view ?? this.start;
  }

  begin() {
    const intro = t("try.intro", { turns: this.mistake.turn });
    this.replay.keepPlace(`#review-${this.mistake.turn}-try`);
    this.#show([], 0);
    this.table.announce(intro);
    this.table.element.focus();
  }

  /** @param {Intent} wish */
  wish(wish) {
    if (wish.type === "move") this.#play({ from: wish.from, to: wish.to });
    if (wish.type === "undo" && this.#made.pop()) this.#show([{ type: "undo", seat: this.start.turn }], FLIGHT);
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
    this.table.show({ view: { ...view, turn, turns, you: null }, events, pending: [] }, FLIGHT);
    this.#ask();
  }

  /** Any move can be taken back, since none has shown a card. @param {Api.GameEvent[]} events @param {number} flight */
  #show(events, flight) {
    const begun = this.#made.length > 0;
    this.table.choice = {};
    this.table.show({ view: { ...this.#view, can_undo: begun }, events, pending: [] }, flight);
    this.table.caption({ story: begun ? [] : [t("try.intro", { turns: this.mistake.turn })] });
  }

  async #ask() {
    const title = t("try.title", { turns: this.mistake.turn });
    this.#say(title, [t("bar.thinking")]);
    const body = { move: this.mistake.move, line: this.#made.map(({ move }) => move) };
    const landed = new Promise((wake) => setTimeout(wake, LANDING));
    try {
      const tried = await request("POST /games/{id}/try", { id: this.replay.id, body });
      await landed;
      this.#tell(tried);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const words = errorText(error.code);
      this.#say(title, [words]);
      this.#open(title, [el("p", "", words)], ["gold", () => this.#ask(), "again", t("try.ask")]);
    }
  }

  /** @param {Api.Tried} tried */
  #tell({ verdict, chances, fact }) {
    const title = t(`verdict.${verdict}`);
    const words = fact ? factTexts(fact, this.start) : [t("try.well_done")];
    const rows = /** @type {const} */ (["tried", "better", "played"]).flatMap((line) => {
      const bar = el("span", `bar-of ${line}`);
      bar.style.setProperty("--chance", `${chances[line]}%`);
      return [el("span", "", t(`try.${line}`)), el("b", "", percentText(chances[line])), bar];
    });
    const { exits } = this;
    this.#say(title, words);
    this.#open(
      title,
      [el("p", "", words[0]), el("div", "compared", el("h3", "", t("review.chart")), ...rows)],
      [fact ? "gold" : "raised", exits.attempt, "again", t("try.once_more")],
      ["raised", exits.better, "bulb", t("try.see")],
      [fact ? "raised" : "gold", exits.review, "lens", t("try.back")],
    );
  }

  /** An answer may come after the player has gone on to something else. */
  get #hasTable() {
    return this.replay.study === this && !this.replay.signal.aborted;
  }

  /** @param {string} title @param {string[]} words */
  #say(title, words) {
    if (this.#hasTable) this.table.caption({ story: [], tip: { title, words, told: `${title}. ${words[0]}` } });
  }

  /** @param {string} title @param {Child[]} content @param {...[string, () => void, string, string]} ways
   * Each is a button's kind, deed, icon and words. */
  #open(title, content, ...ways) {
    if (!this.#hasTable) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const buttons = ways.map(([kind, deed, picture, words]) => {
      function leave() {
        sheet.close();
        deed();
      }
      return button(kind, leave, icon(picture), words);
    });
    const sheet = openSheet(title, ...content, el("div", "stack", ...buttons));
  }
}
