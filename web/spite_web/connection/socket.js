// A socket that stays up. One can die without a close, and browsers hide protocol pings, so it pings by itself.

import { request } from "./api.js";
import { outbox } from "./outbox.js";
import { noteTime } from "./time.js";

const PING_EVERY = 10_000;
/** How long an answer may take, in ms. */
const PATIENCE = { opening: 10_000, usual: 5000, waking: 700 };
const FINAL = new Map([
  [4401, "unauthorized"],
  [4403, "forbidden"],
  [4404, "not_found"],
]);

export class Socket {
  /** @type {WebSocket | undefined} */
  #ws;
  #failures = 0;
  /** The next ping, or the next try. */
  #timer = 0;
  #deadline = 0;
  #life = new AbortController();

  /**
   * @param {string} path
   * @param {SocketListener} on
   * @param {AbortSignal} until
   */
  constructor(path, on, until) {
    this.path = path;
    this.on = on;
    const { signal } = this.#life;
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    until.addEventListener("abort", () => this.#close(), { signal });
    this.reopen();
  }

  /** Whatever cannot be sent now is dropped: the next snapshot is the time to send it again.
   * @param {Api.GameFrame | Api.NewsFrame} message */
  send(message, patience = PATIENCE.usual) {
    if (this.#ws?.readyState !== WebSocket.OPEN) return;
    this.#ws.send(JSON.stringify(message));
    this.#expect(patience);
  }

  reopen() {
    this.#drop();
    if (this.#life.signal.aborted) return;
    this.#ws = new WebSocket(location.origin.replace(/^http/, "ws") + this.path);
    this.#expect(PATIENCE.opening);
    this.#ws.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#stopTimers();
      this.#timer = setTimeout(() => this.send({ type: "ping" }), PING_EVERY);
      const message = JSON.parse(data);
      if (message.now) noteTime(message.now);
      this.on.message(message);
    };
    this.#ws.onclose = ({ code }) => {
      const refusal = FINAL.get(code);
      if (!refusal) return this.#retry();
      this.#close();
      this.on.refused(refusal);
    };
  }

  #close() {
    this.#life.abort();
    this.#drop();
  }

  #wake() {
    if (document.hidden) return;
    if (this.#ws?.readyState !== WebSocket.OPEN) return this.reopen();
    this.#stopTimers();
    this.send({ type: "ping" }, PATIENCE.waking);
  }

  /** @param {number} patience */
  #expect(patience) {
    this.#deadline ||= setTimeout(() => this.#retry(), patience);
  }

  #retry() {
    this.#drop();
    this.on.down();
    // At random, so that a restarted server is not met by everyone at once.
    const pause = Math.min(100 * 2 ** this.#failures++, 4000) * (0.5 + Math.random());
    this.#timer = setTimeout(() => this.reopen(), pause);
  }

  #drop() {
    this.#stopTimers();
    if (!this.#ws) return;
    this.#ws.onmessage = this.#ws.onclose = null;
    this.#ws.close();
    this.#ws = undefined;
  }

  #stopTimers() {
    clearTimeout(this.#timer);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}

/** The answer to the latest new game, if it came with its cards. They show while its socket opens. @type {Api.Dealt | undefined} */
let dealt;

/** @param {Api.Dealt} answer */
export const showAtOnce = (answer) => (dealt = answer);

/** The way to a game on the server. @param {string} id @returns {Transport} */
export function socketTransport(id) {
  /** @type {Socket} */
  let socket;
  /** @param {number | null} seat */
  const pathTo = (seat) => (seat === null ? `/ws/games/${id}` : `/ws/games/${id}?seat=${seat}`);
  return {
    open(listener, signal) {
      // A table that is out of sight must not hold back the push that calls its player.
      const tellSight = () => socket.send({ type: "ping", hidden: document.hidden });
      /** @param {Api.ServerMessage} told */
      function message(told) {
        listener.message(told);
        if (told.type === "snapshot" && document.hidden) tellSight();
      }
      // Of the seats at a shared device, the one whose moves have yet to be sent goes first.
      const unsent = outbox()[id]?.view;
      socket = new Socket(pathTo(unsent?.opponent === "here" ? unsent.you : null), { ...listener, message }, signal);
      const { v = 0, state } = dealt?.id === id ? dealt : {};
      dealt = undefined;
      // Only the socket tells what a hint would cost.
      const first = state && { ...state, can: state.can.filter((ability) => ability !== "hint") };
      if (first) queueMicrotask(() => listener.message({ type: "snapshot", v, state: first, build: "" }));
      document.addEventListener("visibilitychange", tellSight, { signal });
      // The socket may have been opened before this browser had a player.
      addEventListener("player", () => socket.reopen(), { signal });
    },
    reopen: () => socket.reopen(),
    sit(seat) {
      socket.path = pathTo(seat);
      socket.reopen();
    },
    send: (frame) => socket.send(frame),
    readLog: async () => (await request("GET /games/{id}/log", { id })).log,
  };
}
