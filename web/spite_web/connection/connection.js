// One game, as the server tells it and as this page's unanswered actions will leave it.

import { last, patched } from "../platform/values.js";
import { foresee, foreseeUndo } from "../rules/moves.js";
import { isLarge } from "../rules/seats.js";
import { PASSING } from "./api.js";
import { isStillMeant, outbox, putInOutbox } from "./outbox.js";

/** How long an action may go unanswered, or the socket stay down, before the player is told. */
const LOST_AFTER = { unanswered: 3000, down: 1000 };

/** @import { Sent } from "./outbox.js" */
/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame
 * @property {() => void} status One of the connection's public fields has changed.
 * @property {(code: string) => void} refused The game cannot be shown at all.
 */

export class Connection {
  #transport;
  #v = 0;
  /** The view at `#v`. @type {View | undefined} */
  #view;
  /** Oldest first. @type {Sent[]} */
  #unanswered = [];
  /** The ids of those that have been shown ahead of their answer. @type {Set<string>} */
  #shown = new Set();
  #worry = 0;
  /** Runs while the server has put an action off. */
  #resendTimer = 0;
  #putOff = false;
  /** Whether the unanswered actions have been given new versions since they were sent. */
  #renumbered = false;
  /** The events of each change so far, by version. It has holes until the server has filled them. @type {Api.GameEvent[][]} */
  log = [];
  /** @type {Api.Rematch} */
  rematch = { offered: [], game: null };
  /** @type {Api.PresenceMessage | undefined} */
  presence;
  /** The latest phrase. @type {Api.SaidMessage | undefined} */
  said;
  /** @type {Api.RaceMessage | undefined} */
  race;
  /** Whether a hint would take the game out of the rating. */
  hintCostsRating = false;
  /** Whether the result is waiting for the database. */
  awaitsBooking = false;
  lost = false;
  /** The server's build of the page. */
  build = "";

  /** @param {Transport} transport @param {Listener} on @param {AbortSignal} signal */
  constructor(transport, on, signal) {
    this.#transport = transport;
    this.on = on;
    this.signal = signal;
    transport.open(
      {
        message: (message) => this.#receive(message),
        down: () => this.#worryIn(LOST_AFTER.down),
        refused: on.refused,
      },
      signal,
    );
    signal.addEventListener("abort", () => {
      clearTimeout(this.#resendTimer);
      clearTimeout(this.#worry);
    });
  }

  /** Whether every action has had its answer. */
  get settled() {
    return this.#unanswered.length === 0;
  }

  /** Whether a resignation waits for its answer. */
  get resigning() {
    return this.#unanswered.some(({ type }) => type === "resign");
  }

  /** Sends an action without waiting for those before it. A move or an undo shows at once. @param {Action} action */
  act(action) {
    const { view, pending, past } = this.#foreseen();
    const move = action.type === "move" ? action : undefined;
    // Behind an action whose outcome cannot be foreseen, the move's places may name other cards.
    const outcome = pending.length === this.#unanswered.length ? outcomeOf(action, view, past) : null;
    if (move && !outcome) return this.#show("own", [], { code: "stale", move });

    const before = last(this.#unanswered);
    // Not `crypto.randomUUID`, which is missing over plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const sent = {
      ...action,
      id,
      v: before ? before.v + 1 : this.#v,
      after: before?.id,
      missed: view.missed[view.you ?? 0],
    };
    this.#setUnanswered([...this.#unanswered, sent]);
    this.#send(sent);
    this.#worryIn(LOST_AFTER.unanswered);
    if (!outcome) return;
    this.#shown.add(id);
    this.#show("own", outcome.events);
  }

  /** @param {Api.SayFrame["phrase"]} phrase */
  say(phrase) {
    this.#transport.send({ type: "say", phrase });
  }

  /** @param {Api.ServerMessage} message */
  #receive(message) {
    if (message.type === "snapshot") {
      if (!this.#view) this.#resume(message.state);
      this.#advance(message.v, message.state);
      this.build = message.build;
      this.#resend();
      this.#show("snapshot");
      this.#fillLog();
    } else if (message.type === "patch") {
      if (!this.#view || message.v !== this.#v + 1) return this.#transport.reopen();
      this.#advance(message.v, patched(this.#view, message.ops));
      this.log[message.v] = message.events;
      // Of what was foreseen, only the draw has not been shown already.
      const shown = this.#shown.has(message.ack ?? "");
      const own = this.#answered(message.ack);
      const news = shown ? message.events.filter(({ type }) => type === "draw") : message.events;
      this.#show(own ? "own" : "other", news);
    } else if (message.type === "ack") {
      if (this.#answered(message.ack)) this.#show("own");
    } else if (message.type === "error") {
      if (PASSING.includes(message.code)) this.#resendSoon();
      else this.#refused(message.id, message.code);
    } else if (message.type === "pong") {
      if (message.v !== this.#v) return this.#transport.reopen();
    } else if (message.type === "rematch") {
      this.rematch = message;
    } else if (message.type === "presence") {
      this.presence = message;
    } else if (message.type === "said") {
      this.said = message;
    } else if (message.type === "race") {
      this.race = message;
    } else if (message.type === "stakes") {
      this.hintCostsRating = message.cpu_rating;
    } else if (message.type === "booked") {
      this.awaitsBooking = !message.booked;
    }
    this.#reassure();
  }

  /** Takes over the actions that an earlier visit to this game left unanswered. @param {View} view */
  #resume(view) {
    const left = outbox()[view.id];
    if (!left) return;
    this.#v = left.v;
    this.#view = left.view;
    this.#setUnanswered(isStillMeant(left.view, view) ? left.actions : []);
    this.#shown = new Set(this.#unanswered.map(({ id }) => id));
  }

  /** @param {Sent[]} actions All that now wait for an answer. */
  #setUnanswered(actions) {
    this.#unanswered = actions;
    const view = /** @type {View} */ (this.#view);
    if (!view.offline) putInOutbox({ v: this.#v, view, actions });
  }

  /** @param {number} v @param {View} told */
  #advance(v, told) {
    const view = withCpusNamed(told);
    const [before, after] = [this.#view, view].map((each) => JSON.stringify({ ...each, deadline: 0 }));
    // The server has only given the turn fresh time, so the moves that wait are as good as they were.
    if (before === after && view.deadline !== this.#view?.deadline && !this.settled) {
      for (const [i, action] of this.#unanswered.entries()) action.v = v + i;
      this.#unanswered[0].after = undefined;
      this.#renumbered = true;
    }
    this.#v = v;
    this.#view = view;
  }

  /** @param {string | null | undefined} id */
  #answered(id) {
    const action = this.#unanswered.find((sent) => sent.id === id);
    if (!action) return false;
    this.#setUnanswered(this.#unanswered.filter((sent) => sent !== action));
    this.#shown.delete(action.id);
    this.#putOff = false;
    return true;
  }

  /** @param {string | null} id @param {string} code */
  #refused(id, code) {
    const at = this.#unanswered.findIndex((sent) => sent.id === id);
    if (at < 0) return;
    // Answers come in order. So the action before this one was put off, and this one is stale only until both are resent.
    if (at > 0 || this.#renumbered) return this.#resendSoon();
    this.#putOff = false;
    // Whatever was sent ahead of it falls with it, but a resignation stands alone.
    const [action, ...later] = this.#unanswered;
    this.#setUnanswered(later.filter(({ type }) => type === "resign"));
    const { result, missed, you } = /** @type {View} */ (this.#view);
    // The result, or the story of what the clock did, says it better than a refusal.
    const overtaken = result || (code === "stale" && you !== null && missed[you] > action.missed);
    this.#show("own", [], overtaken ? undefined : { code, move: action.type === "move" ? action : undefined });
  }

  #resendSoon() {
    if (this.settled) return;
    this.#putOff = true;
    this.#resendTimer ||= setTimeout(() => this.#resend(), 1000);
  }

  #resend() {
    clearTimeout(this.#resendTimer);
    this.#resendTimer = 0;
    this.#renumbered = false;
    for (const action of this.#unanswered) this.#send(action);
  }

  /** @param {Sent} sent */
  #send({ missed: _, ...action }) {
    this.#transport.send(action);
  }

  #foreseen() {
    let view = /** @type {View} */ (this.#view);
    /** @type {Place[]} */
    const pending = [];
    let known = this.#v;
    while (this.log[known]) known -= 1;
    const past = this.log.slice(known + 1, this.#v + 1).flat();
    for (const action of this.#unanswered) {
      const outcome = action.v === this.#v + pending.length && outcomeOf(action, view, past);
      if (!outcome) break;
      view = outcome.view;
      past.push(...outcome.events);
      pending.push(outcome.at);
    }
    return { view, pending, past };
  }

  /** @param {Frame["cause"]} cause @param {Api.GameEvent[]} events @param {Frame["refusal"]} [refusal] */
  #show(cause, events = [], refusal) {
    const { view, pending } = this.#foreseen();
    this.on.frame({ v: this.#v, view, pending, events, cause, refusal });
  }

  async #fillLog() {
    if (this.log.filter(Boolean).length >= this.#v) return;
    // The game does not need the log, and the next snapshot tries again.
    const log = await this.#transport.readLog().catch(() => null);
    if (!log || this.signal.aborted) return;
    for (const { v, events } of log) this.log[v] = events;
    this.on.status();
  }

  /** @param {number} delay */
  #worryIn(delay) {
    this.#worry ||= setTimeout(() => {
      this.lost = true;
      this.on.status();
    }, delay);
  }

  #reassure() {
    clearTimeout(this.#worry);
    this.#worry = 0;
    this.lost = this.#putOff;
    if (!this.settled) this.#worryIn(LOST_AFTER.unanswered);
    this.on.status();
  }
}

/** What an action will do, and where its card will lie. @param {Action} action @param {View} view @param {Api.GameEvent[]} past */
function outcomeOf(action, view, past) {
  if (action.type !== "move") return action.type === "undo" ? foreseeUndo(view, past) : null;
  const outcome = foresee(view, action);
  return outcome && { ...outcome, at: action.to };
}

/** CPUs are told apart: two alone by their levels, and at a larger table by numbers. @param {View} view @returns {View} */
export function withCpusNamed(view) {
  const cpus = view.players.filter(({ cpu }) => cpu);
  /** @param {View["players"][number]} player */
  const mark = (player) =>
    isLarge(view) ? { number: cpus.length > 1 ? cpus.indexOf(player) + 1 : 0 } : { by_level: cpus.length > 1 };
  return { ...view, players: view.players.map((player) => ({ ...player, ...mark(player) })) };
}
