// Plays one game with Colyseus's own client, and prints what each viewer ends up seeing.

import { readFileSync } from "node:fs";
import { Client } from "@colyseus/sdk";

const { url, seed, moves } = JSON.parse(readFileSync(0, "utf8"));
const client = new Client(url);
const rooms = [await client.create("table", { seed })];
for (const _ of ["guest", "spectator"]) rooms.push(await client.joinById(rooms[0].roomId));

async function reach(v) {
  while (!rooms.every((room) => room.state?.v === v)) await new Promise(setImmediate);
}
for (const [v, [seat, from, to]] of moves.entries()) {
  await reach(v);
  rooms[seat].send("move", { v, from, to });
}
await reach(moves.length);
console.log(JSON.stringify(rooms.map((room) => room.state.toJSON())));
process.exit(0);
