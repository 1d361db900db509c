// A turn that is tried out. Its moves are foreseen, so it knows no card that they would turn up or draw.

import { last } from "../platform/values.js";
import { foresee, paysOff } from "./moves.js";

export class Line {
  /** Each move so far, and what it led to. @type {{move: Move, view: View, events: Api.GameEvent[]}[]} */
  steps = [];

  /** @param {View} start @param {Move[]} moves */
  constructor(start, moves = []) {
    this.start = start;
    for (const move of moves) this.play(move);
  }

  get moves() {
    return this.steps.map(({ move }) => move);
  }

  /** Those of the last move. */
  get events() {
    return last(this.steps)?.events ?? [];
  }

  get paysOff() {
    return this.events.some(paysOff);
  }

  /** Whether the turn is over, or could go on only with a card that has not been seen. */
  get hasEnded() {
    const { turn, players } = last(this.steps)?.view ?? this.start;
    return this.paysOff || turn !== this.start.turn || !players[turn].hand_count;
  }

  /** Until its end any move can be taken back, since none has shown a card. Then nobody's turn follows. @returns {View} */
  get view() {
    const view = last(this.steps)?.view ?? this.start;
    const { turn, turns } = this.start;
    return this.hasEnded ? { ...view, turn, turns, you: null } : { ...view, can_undo: this.steps.length > 0 };
  }

  /** Says whether the rules allow it. @param {Move} move */
  play({ from, to }) {
    const next = foresee(this.view, { from, to });
    if (next) this.steps.push({ move: { from, to }, ...next });
    return Boolean(next);
  }

  /** Gives the events of a move or an undo, or nothing if it changes nothing. @param {Intent} intent
   * @returns {Api.GameEvent[] | undefined} */
  act(intent) {
    if (intent.type === "move" && this.play(intent)) return this.events;
    return intent.type === "undo" && this.steps.pop() ? [{ type: "undo", seat: this.start.turn }] : undefined;
  }
}
