// Sends what waits in the outbox for games that are not on show. A table sends its own.

import { Connection } from "./connection.js";
import { outbox, putInOutbox } from "./outbox.js";
import { socketTransport } from "./socket.js";

let round = new AbortController();

/** Each game has a connection of its own, until all has been answered or this is called again. */
export function deliver() {
  round.abort();
  round = new AbortController();
  for (const [id, unsent] of Object.entries(outbox())) {
    if (location.pathname.replace(/\/$/, "") === `/g/${id}`) continue;
    const done = new AbortController();
    round.signal.addEventListener("abort", () => done.abort());
    const listener = {
      frame() {},
      status: () => connection.settled && done.abort(),
      refused: () => putInOutbox({ ...unsent, actions: [] }),
    };
    const connection = new Connection(socketTransport(id), listener, done.signal);
  }
}
