// Stands in for the server in a game on this device: it judges actions, plays the CPU, and answers in the server's messages.

import { boot } from "../platform/settings.js";
import { sha256 } from "../rules/dealing.js";
import { deal, play, resign, undo, viewOf } from "../rules/game.js";
import { choose } from "./cpu/levels.js";
import { shelve, shelved } from "./shelf.js";

/** @import { Game } from "../rules/game.js" */
/** @import { Deed, Shelved } from "./shelf.js" */

const [YOU, CPU] = [0, 1];

/** @implements {Transport} */
export class OfflineTransport {
  #id;
  /** Undefined until it has been read. @type {{terms: Shelved, hash: string, game: Game} | undefined} */
  #sitting;
  /** One for each version. @type {(Api.Logged & {deed: Deed})[]} */
  #log = [];
  /** @type {SocketListener | undefined} */
  #listener;
  /** A shuffle takes a moment, and as at the server's table, one thing is done at a time. @type {Promise<unknown>} */
  #work = Promise.resolve();

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /** @param {SocketListener} listener @param {AbortSignal} signal */
  open(listener, signal) {
    this.#work = this.#read().then(
      () => (this.#listener = signal.aborted ? undefined : listener),
      () => signal.aborted || listener.refused("not_found"),
    );
    this.reopen();
    signal.addEventListener("abort", () => (this.#listener = undefined));
    addEventListener("storage", () => this.#inTurn(() => this.#catchUp()), { signal });
  }

  reopen() {
    this.#inTurn(async () => {
      this.#tell({ type: "snapshot", v: this.#log.length, state: this.#view(), build: boot.build });
      await this.#letCpuPlay();
    });
  }

  /** @param {Api.GameFrame} frame */
  send(frame) {
    if (frame.type !== "move" && frame.type !== "undo" && frame.type !== "resign") return;
    this.#inTurn(async () => {
      await this.#catchUp();
      const code = await this.#act(frame);
      if (code) this.#tell({ type: "error", id: frame.id, code, message: "" });
      else await this.#letCpuPlay();
    });
  }

  async readLog() {
    return this.#log;
  }

  get #seated() {
    if (!this.#sitting) throw new Error("The game is not on this device");
    return this.#sitting;
  }

  /** @param {() => Promise<unknown>} task */
  #inTurn(task) {
    this.#work = this.#work.then(() => this.#listener && task());
  }

  /** @param {Api.ServerMessage} message */
  #tell(message) {
    this.#listener?.message(message);
  }

  #find() {
    return shelved().find(({ id }) => id === this.#id);
  }

  /** Rejects if the game is not here, or is spoilt. */
  async #read() {
    const terms = this.#find();
    this.#sitting = terms && { terms, hash: await sha256(terms.seed), game: await deal(terms.seed, terms.rules) };
    for (const deed of this.#seated.terms.deeds) if (!(await this.#do(deed))) throw new Error("The game is spoilt");
  }

  /** Follows what another tab has done in this game. */
  async #catchUp() {
    const deeds = this.#find()?.deeds ?? [];
    if (this.#log.some(({ deed }, i) => deed !== deeds[i])) return;
    for (const deed of deeds.slice(this.#log.length)) await this.#do(deed);
  }

  /** @param {Api.MoveFrame | Api.UndoFrame | Api.ResignFrame} frame @returns {Promise<Api.Code | undefined>} Why not. */
  async #act(frame) {
    if (this.#seated.game.open.result) return "game_over";
    if (frame.type !== "resign" && frame.v !== this.#log.length) return "stale";
    if (await this.#do(frame.type === "move" ? `${frame.from} ${frame.to}` : frame.type, frame.id)) return undefined;
    return frame.type === "undo" ? "cannot_undo" : "illegal_move";
  }

  /** The game is stored only after this, so no other tab ever finds the CPU to move in mid-game. */
  async #letCpuPlay() {
    const sitting = this.#seated;
    const { terms } = sitting;
    while (sitting.game.open.turn === CPU && !sitting.game.open.result) {
      const { from, to } = choose(terms.level, viewOf(sitting.game, CPU));
      if (!(await this.#do(`${from} ${to}`))) throw new Error("The CPU has broken the rules");
    }
    const { result, players } = sitting.game.open;
    const deeds = this.#log.map(({ deed }) => deed);
    if (deeds.length > (this.#find()?.deeds.length ?? 0))
      shelve({ ...terms, deeds, left: result ? 0 : players[YOU].payoff.count });
    // As a server would: it makes the table look again, at whether the game is saved too.
    this.#tell({ type: "pong", v: deeds.length });
  }

  /** @param {Deed} deed @param {string} [ack] @returns {Promise<boolean>} Whether the rules allow it. */
  async #do(deed, ack) {
    const { game } = this.#seated;
    const [from, to] = deed.split(" ");
    const step = to ? await play(game, { from, to }) : deed === "undo" ? undo(game) : resign(game, YOU);
    if (!step) return false;
    const [v, { events }] = [this.#log.length + 1, step];
    this.#seated.game = step.game;
    this.#log.push({ v, events, deed });
    this.#tell({ type: "patch", v, ops: [{ op: "replace", path: "", value: this.#view() }], events, ack });
    return true;
  }

  /** @returns {View} */
  #view() {
    const { terms, hash, game } = this.#seated;
    const cards = viewOf(game, YOU);
    const [yours, theirs] = cards.players;
    return {
      ...cards,
      id: this.#id,
      status: cards.result ? "over" : "playing",
      can: [cards.result ? "rematch" : "resign"],
      opponent: "cpu",
      seeded: terms.seeded,
      rated: false,
      daily: null,
      began: null,
      turn_seconds: null,
      deadline: null,
      missed: [0, 0],
      deal_hash: hash,
      players: [
        { ...yours, name: "", cpu: null },
        { ...theirs, name: "CPU", cpu: terms.level },
      ],
      offline: true,
    };
  }
}
