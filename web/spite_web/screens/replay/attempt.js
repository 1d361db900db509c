// A costly turn, played again on the replay's table.

import { request } from "../../connection/api.js";
import { Line } from "../../rules/line.js";
import { closeDialogs } from "../../shell/dialogs.js";
import { homeLink } from "../../shell/frame.js";
import { menuItem, openSheet } from "../../shell/sheet.js";
import { codeOf, sleep } from "../../shell/tasks.js";
import { meter } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { redraw } from "../../ui/render.js";
import { errorText, percentText, t } from "../../ui/words.js";
import { control } from "../../widgets/controls.js";
import { factTexts } from "./facts.js";

const FLIGHT = 220;
/** The last card is seen to land before the verdict covers it. */
const LANDING = 600;

export class Attempt {
  #line;
  /** @type {Caption["tip"]} */
  #tip;

  /** @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake @param {import("./review.js").Exits} exits
   * @param {boolean} isPractice Whether the server is to note how it went. */
  constructor(replay, mistake, exits, isPractice = false) {
    this.isPractice = isPractice;
    this.replay = replay;
    this.table = replay.table;
    this.mistake = mistake;
    this.exits = exits;
    this.start = { ...replay.seenAt(mistake.move), you: replay.seat };
    this.#line = new Line(this.start);
  }

  controls() {
    const { exits } = this;
    return el(
      "div",
      { class: "controls spaced attempt", key: "attempt" },
      exits.home && homeLink(),
      control("again", t("try.restart"), exits.attempt),
      control("bulb", t("try.better"), exits.better),
      control(exits.leave.symbol, exits.leave.short, exits.leave.go),
    );
  }

  /** @returns {Caption} */
  caption() {
    return { story: this.#line.steps.length ? [] : [t("try.intro", { turns: this.mistake.turn })], tip: this.#tip };
  }

  begin() {
    const intro = t("try.intro", { turns: this.mistake.turn });
    this.replay.keepPlace(`#review-${this.mistake.turn}-try`);
    this.#show([], 0);
    this.table.announce(intro);
  }

  /** @param {Intent} intent */
  act(intent) {
    const events = this.#line.act(intent);
    if (events) this.#show(events, FLIGHT);
    if (events && this.#line.hasEnded) this.#ask();
  }

  /** @param {Api.GameEvent[]} events @param {number} flight */
  #show(events, flight) {
    this.table.choice = {};
    this.replay.show(this.#line.view, events, flight);
  }

  async #ask() {
    const title = t("try.title", { turns: this.mistake.turn });
    this.#say(title, [t("bar.thinking")]);
    const body = { move: this.mistake.move, line: this.#line.moves, seat: this.replay.seat, practice: this.isPractice };
    const landed = sleep(LANDING);
    try {
      const tried = await request("POST /games/{id}/try", { id: this.replay.id, body });
      this.isPractice = false;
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
      menuItem(sheet, exits.leave.symbol, exits.leave.words, exits.leave.go, fact ? "raised" : "gold"),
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
