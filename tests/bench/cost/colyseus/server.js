// Spite and Malice under the default rules, as a Colyseus room: schema state, hands behind a StateView, and a patch
// after each move. Given a Redis's port too, it appends each move to the game's list there before anyone hears of it.

import { createHash } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";

const [port, redisPort] = process.argv.slice(2).map(Number);
// All the moves of one pass of the event loop share a trip.
const redis = redisPort && new Redis(redisPort, "127.0.0.1", { enableAutoPipelining: true });

const RANKS = "A23456789TJQK";
const Pile = schema({ cards: t.array("string") }, "Pile");
const Player = schema(
  { left: t.uint8(), top: t.string(), hand: t.array("string").view(), held: t.uint8(), sides: t.array(Pile) },
  "Player",
);
const State = schema(
  {
    v: t.uint16(),
    turn: t.uint8(),
    turns: t.uint16(),
    stock: t.uint8(),
    result: t.string(),
    centre: t.array(Pile),
    players: t.array(Player),
  },
  "State",
);

function shuffle(cards, seed, label) {
  const copies = {};
  const keyed = cards.map((card) => {
    copies[card] = (copies[card] ?? -1) + 1;
    return [createHash("sha256").update(`${seed}:${label}:${card}:${copies[card]}`).digest("hex"), card];
  });
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, card]) => card);
}

const piles = (count) => Array.from({ length: count }, () => new Pile());

class Table extends Room {
  state = new State();
  messages = { move: (client, move) => this.move(client, move) };
  seats = [];
  recycles = 0;

  onCreate({ seed }) {
    this.patchRate = null;
    this.seed = seed;
    const pack = [...RANKS].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
    this.stock = shuffle([...pack, ...pack], seed, "deal");
    this.payoffs = [this.stock.splice(0, 20), this.stock.splice(0, 20)];
    const rank = (seat) => RANKS.indexOf(this.payoffs[seat].at(-1)[0]);
    for (let tie = 1; rank(0) === rank(1); tie++) {
      this.payoffs = this.payoffs.map((pile, seat) => shuffle(pile, seed, `tie:${tie}:${seat}`));
    }
    for (const payoff of this.payoffs) {
      const player = new Player({ left: 20, top: payoff.at(-1), held: 5 });
      player.hand.push(...this.stock.splice(0, 5));
      player.sides.push(...piles(4));
      this.state.players.push(player);
    }
    this.state.centre.push(...piles(3));
    Object.assign(this.state, {
      v: 0,
      turn: Number(rank(1) > rank(0)),
      turns: 1,
      stock: this.stock.length,
      result: "",
    });
  }

  onJoin(client) {
    if (this.seats.length === 2) return;
    client.view = new StateView();
    client.view.add(this.state.players[this.seats.length]);
    this.seats.push(client);
  }

  move(client, { v, from, to }) {
    const { state } = this;
    const [player, payoff] = [state.players[state.turn], this.payoffs[state.turn]];
    const [[source, i], [target, j]] = [from.split(":"), to.split(":")];
    const card =
      source === "payoff" ? payoff.at(-1) : source === "hand" ? player.hand[i] : player.sides[i]?.cards.at(-1);
    const pile = (target === "centre" ? state.centre : player.sides)[j]?.cards;
    const fits =
      card && pile && (target === "centre" ? ["K", RANKS[pile.length]].includes(card[0]) : source === "hand");
    if (state.result || v !== state.v || client !== this.seats[state.turn] || !fits) return client.send("error", v);

    if (source === "payoff") {
      payoff.pop();
      Object.assign(player, { left: payoff.length, top: payoff.at(-1) ?? "" });
    } else if (source === "hand") {
      player.hand.splice(Number(i), 1);
      player.held--;
    } else player.sides[i].cards.pop();
    pile.push(card);

    if (target === "side") {
      state.turn = 1 - state.turn;
      state.turns++;
      this.draw();
    } else if (!payoff.length) state.result = "payoff";
    else {
      if (pile.length === 12) {
        this.stock = shuffle([...this.stock, ...pile], this.seed, `recycle:${++this.recycles}`);
        pile.clear();
      }
      if (!player.held) this.draw();
    }
    state.stock = this.stock.length;
    state.v++;
    if (redis) redis.rpush(this.roomId, JSON.stringify([Date.now(), v, from, to])).then(() => this.broadcastPatch());
    else this.broadcastPatch();
  }

  draw() {
    const player = this.state.players[this.state.turn];
    if (5 - player.held > this.stock.length || this.state.turns > 500) this.state.result = "stock";
    else for (; player.held < 5; player.held++) player.hand.push(this.stock.pop());
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table);
await server.listen(port, "127.0.0.1");
