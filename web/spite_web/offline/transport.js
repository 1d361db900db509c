// Stands in for the server in a game on this device: it judges actions, plays the CPU, and answers in the server's messages.

import { boot } from "../platform/settings.js";
import { sha256 } from "../rules/dealing.js";
import { deal, viewOf } from "../rules/game.js";
import { choose } from "./cpu/levels.js";
import { after } from "./record.js";
import { changeGame, namesIn, savedGame } from "./saved-games.js";

/** @import { Game } from "../rules/game.js" */
/** @import { SavedGame } from "./saved-games.js" */

/** @implements {Transport} */
export class OfflineTransport {
  #id;
  /** The one whose view is told. */
  #seat = 0;
  /** Undefined until it has been read. @type {{saved: SavedGame, hash: string, game: Game} | undefined} */
  #state;
  /** One for each version. @type {(Api.Logged & {action: string})[]} */
  #log = [];
  /** @type {SocketListener | undefined} */
  #listener;
  /** A shuffle takes a moment, and as at the server's table, one thing is done at a time. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /** @param {SocketListener} listener @param {AbortSignal} signal */
  open(listener, signal) {
    this.#queue = this.#read().then(
      () => (this.#listener = signal.aborted ? undefined : listener),
      () => signal.aborted || listener.refused("not_found"),
    );
    this.reopen();
    signal.addEventListener("abort", () => (this.#listener = undefined));
    addEventListener("storage", () => this.#enqueue(() => this.#catchUp()), { signal });
  }

  reopen() {
    this.#enqueue(async () => {
      this.#tell({ type: "snapshot", v: this.#log.length, state: this.#view(), build: boot.build });
      await this.#letCpuPlay();
    });
  }

  /** @param {number} seat */
  sit(seat) {
    this.#enqueue(async () => (this.#seat = seat));
    this.reopen();
  }

  /** @param {Api.GameFrame} frame */
  send(frame) {
    if (frame.type !== "move" && frame.type !== "undo" && frame.type !== "resign") return;
    this.#enqueue(async () => {
      await this.#catchUp();
      const code = await this.#act(frame);
      if (code) this.#tell({ type: "error", id: frame.id, code, message: "" });
      else await this.#letCpuPlay();
    });
  }

  async readLog() {
    return this.#log;
  }

  get #loaded() {
    if (!this.#state) throw new Error("The game is not on this device");
    return this.#state;
  }

  /** @param {() => Promise<unknown>} task */
  #enqueue(task) {
    this.#queue = this.#queue.then(() => this.#listener && task());
  }

  /** @param {Api.ServerMessage} message */
  #tell(message) {
    this.#listener?.message(message);
  }

  /** Rejects if the game is not here, or is spoilt. */
  async #read() {
    const saved = savedGame(this.#id);
    this.#state = saved && { saved, hash: await sha256(saved.seed), game: await deal(saved.seed, saved.rules) };
    this.#seat = namesIn(this.#loaded.saved).findIndex((name) => name !== null);
    for (const action of this.#loaded.saved.actions)
      if (!(await this.#apply(action))) throw new Error("The game is spoilt");
  }

  /** Follows what another tab has done in this game. */
  async #catchUp() {
    const actions = savedGame(this.#id)?.actions ?? [];
    if (this.#log.some(({ action }, i) => action !== actions[i])) return;
    for (const action of actions.slice(this.#log.length)) await this.#apply(action);
  }

  /** @param {Api.MoveFrame | Api.UndoFrame | Api.ResignFrame} frame @returns {Promise<Api.Code | undefined>} Why not. */
  async #act(frame) {
    if (this.#loaded.game.open.result) return "game_over";
    if (frame.type !== "resign" && frame.v !== this.#log.length) return "stale";
    const action = frame.type === "move" ? `${frame.from} ${frame.to}` : frame.type;
    if (await this.#apply(action === "resign" ? `resign:${this.#seat}` : action, frame.id)) return undefined;
    return frame.type === "undo" ? "cannot_undo" : "illegal_move";
  }

  /** The game is stored only after this, so no other tab ever finds the CPU to move in mid-game. */
  async #letCpuPlay() {
    const loaded = this.#loaded;
    const { saved } = loaded;
    while (namesIn(saved)[loaded.game.open.turn] === null && !loaded.game.open.result) {
      const { from, to } = choose(saved.level, viewOf(loaded.game, loaded.game.open.turn));
      if (!(await this.#apply(`${from} ${to}`))) throw new Error("The CPU has broken the rules");
    }
    const { result, players } = loaded.game.open;
    const actions = this.#log.map(({ action }) => action);
    if (actions.length > (savedGame(this.#id)?.actions.length ?? 0))
      changeGame(this.#id, { actions, left: result ? 0 : players[this.#seat].payoff.count, at: Date.now() });
    // As a server would: it makes the table look again, at whether the game is saved too.
    this.#tell({ type: "pong", v: actions.length });
  }

  /** @param {string} action @param {string} [ack] @returns {Promise<boolean>} Whether the rules allow it. */
  async #apply(action, ack) {
    const step = await after(this.#loaded.game, action);
    if (!step) return false;
    const [v, { events }] = [this.#log.length + 1, step];
    this.#loaded.game = step.game;
    this.#log.push({ v, events, action });
    this.#tell({ type: "patch", v, ops: [{ op: "replace", path: "", value: this.#view() }], events, ack });
    return true;
  }

  /** @returns {View} */
  #view() {
    const { saved, hash, game } = this.#loaded;
    const cards = viewOf(game, this.#seat);
    const names = namesIn(saved);
    return {
      ...cards,
      id: this.#id,
      status: cards.result ? "over" : "playing",
      can: cards.result ? ["rematch", "review"] : ["resign"],
      opponent: names.includes("") ? "cpu" : "here",
      seeded: saved.seeded,
      rated: false,
      daily: null,
      began: null,
      turn_seconds: null,
      deadline: null,
      missed: [0, 0],
      deal_hash: hash,
      players: cards.players.map((player, seat) => ({
        ...player,
        name: names[seat] ?? "CPU",
        cpu: names[seat] === null ? saved.level : null,
      })),
      offline: true,
    };
  }
}
