// A puzzle on the table: play your pay-off card this turn. `/puzzles` has the next for you, and `/p/ID` a given one.

import { Refusal, read } from "../../connection/api.js";
import { slowness } from "../../connection/pace.js";
import { batch, catchUp, noteTry, sendTries } from "../../connection/puzzles.js";
import { unlessOffline } from "../../platform/network.js";
import { Line } from "../../rules/line.js";
import { cardAt } from "../../rules/moves.js";
import { homeLink, opening } from "../../shell/frame.js";
import { addressed, go } from "../../shell/navigation.js";
import { confirmSheet } from "../../shell/sheet.js";
import { load, taskButton } from "../../shell/tasks.js";
import { rankTerm } from "../../table/card.js";
import { hintText, sentence } from "../../table/narration.js";
import { sound } from "../../table/sound.js";
import { Table } from "../../table/table.js";
import { headline } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { foreign, redraw } from "../../ui/render.js";
import { errorText, t } from "../../ui/words.js";
import { control } from "../../widgets/controls.js";
import { deadEnd } from "../../widgets/missing.js";
import { sidebar } from "../../widgets/sidebar.js";
import { solution } from "./solving.js";
import { ratings, sharePuzzle, tellVerdict } from "./verdict.js";

const FLIGHT = 300;
/** In ms: until the verdict covers the last card, and between the moves of the solution. */
const [LANDING, MOVE_STAYS] = [700, 1600];

/** @type {PageScreen} */
export function puzzles(signal) {
  const id = addressed();
  const loaded = load(async () => {
    const puzzle = await (id ? read("GET /puzzles/{id}", { id }, signal) : nextPuzzle());
    return signal.aborted ? undefined : new Puzzle(puzzle, signal);
  });
  addEventListener("network", () => loaded.refusal && loaded.reload(), { signal });
  return () => {
    const { value, refusal } = loaded;
    if (refusal === "not_found") return deadEnd(t("missing.page"), t("missing.page_why"));
    if (refusal)
      return deadEnd(t("puzzle.all"), errorText(refusal), taskButton("gold", loaded.reload, t("review.retry")));
    return value?.draw() ?? opening(t("puzzle.opening"));
  };
}

/** The server is waited for only when the batch is used up. */
async function nextPuzzle() {
  if (batch().waiting.length) sendTries();
  else await unlessOffline(catchUp, () => Promise.reject(new Refusal("offline")));
  return batch().waiting[0];
}

export class Puzzle {
  /** Whether its try has been made, or given up. Whatever follows is for practice. */
  isJudged = false;
  /** @type {Partial<Caption> | undefined} */
  #hint;
  /** While it is played out. @type {Move[] | undefined} */
  #solution;
  #timer = 0;

  /** @param {Api.PuzzleView} puzzle @param {AbortSignal} signal */
  constructor({ id, state, rating }, signal) {
    this.id = id;
    this.rating = rating;
    this.signal = signal;
    this.line = new Line(state);
    this.table = new Table(state, { onIntent: (intent) => this.#act(intent), signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @returns {Drawing} */
  draw() {
    const { table, line } = this;
    const title = t("puzzle.title");
    const controls = el(
      "div",
      "controls spaced",
      homeLink(),
      control("again", t("try.restart"), this.restart),
      control("play", t("puzzle.solution"), () => this.#withHelp(t("puzzle.solution"), this.playSolution)),
      control("share", t("puzzle.share"), () => sharePuzzle(this.id)),
      this.isJudged && control("next", t("practice.next_short"), this.next),
    );
    const hooks = { key: "puzzle", onmount: () => table.draw(), ondraw: () => table.caption(this.#caption) };
    const main = el("main", hooks, headline(title, "unseen"), foreign(table.element), controls);
    const panels = [el("p", "", this.#goal[0]), ratings(this)];
    const log = line.steps.map(({ events }) => events);
    const element = el("div", "game puzzle", main, sidebar(line.start, log, { title, menu: false, panels }));
    return { title, element, tellsOfTrouble: true };
  }

  get #goal() {
    const rank = rankTerm(this.line.start.players[0].payoff.top?.[0] ?? "");
    return [t("puzzle.goal", { rank }), t("puzzle.goal_short")];
  }

  /** @returns {Caption} */
  get #caption() {
    const { line } = this;
    if (this.#solution) {
      const [done, count] = [line.steps.length, this.#solution.length];
      const told = done ? [sentence(line.events[0], line.start)] : [];
      const tip = { title: t("puzzle.step", { done, count }), words: [...told, this.#goal[1]] };
      return { story: [], tip, pointed: this.#solution[done] };
    }
    const title = line.hasEnded ? t(line.paysOff ? "puzzle.solved" : "puzzle.failed") : undefined;
    return { story: [], hints: true, tip: { title, words: this.#goal, told: this.#goal[0] }, ...this.#hint };
  }

  restart = () => this.#begin();

  playSolution = () => this.#begin(solution(this.line.start));

  next = () => go("/puzzles", addressed() ? "pushState" : "replaceState");

  /** @param {Move[]} [moves] To play out. */
  #begin(moves) {
    clearTimeout(this.#timer);
    this.line = new Line(this.line.start);
    this.#solution = moves;
    this.#show([], 0);
    if (moves) this.#playOn(moves);
  }

  /** @param {Move[]} moves */
  #playOn([move, ...rest]) {
    const step = () => {
      this.line.play(move);
      this.#show(this.line.events, FLIGHT);
      if (rest.length) this.#playOn(rest);
    };
    this.#timer = setTimeout(step, MOVE_STAYS * slowness());
  }

  /** @param {Api.GameEvent[]} events @param {number} flight */
  #show(events, flight) {
    const { view } = this.line;
    this.#hint = undefined;
    this.table.choice = {};
    this.table.show({ view: this.#solution ? { ...view, you: null } : view, events, pending: [] }, flight);
    redraw();
  }

  /** @param {Intent} intent */
  #act(intent) {
    if (intent.type === "hint") return this.#withHelp(t("bar.hint"), () => this.#giveHint());
    const events = this.line.act(intent);
    if (!events) return;
    this.#show(events, FLIGHT);
    if (!this.line.hasEnded) return;
    const isFirst = this.#judge(this.line.moves);
    if (this.line.paysOff) sound("won");
    this.#timer = setTimeout(() => tellVerdict(this, isFirst), LANDING);
  }

  /** Says whether this is the try that counts. @param {Move[]} moves */
  #judge(moves) {
    const isFirst = !this.isJudged;
    this.isJudged = true;
    if (isFirst) noteTry(this.id, moves);
    return isFirst;
  }

  /** Help gives the puzzle up, as far as the rating goes, so that is said first. @param {string} title @param {() => void} help */
  #withHelp(title, help) {
    if (this.isJudged) return help();
    const words = { title, question: () => t("puzzle.help_sure"), no: t("puzzle.keep_trying"), yes: t("review.show") };
    confirmSheet(words, () => {
      this.#judge([]);
      help();
    });
  }

  #giveHint() {
    const [pointed] = solution(this.line.view);
    const words = pointed ? [t("hint.leads_to_payoff_short")] : [t("puzzle.no_way"), t("puzzle.no_way_short")];
    this.#hint = {
      pointed,
      tip: { words, told: pointed ? hintText(pointed, String(cardAt(this.line.view, pointed.from))) : words[0] },
    };
    redraw();
  }
}
