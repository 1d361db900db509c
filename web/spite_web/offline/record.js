// A saved game's actions, and the record that the server is handed.

import { sha256 } from "../rules/dealing.js";
import { deal, play, resign, undo } from "../rules/game.js";
import { split } from "../rules/moves.js";
import { namesIn } from "./saved-games.js";

/** Null if the rules do not allow it. @param {import("../rules/game.js").Game} game @param {string} action */
export async function after(game, action) {
  const [from, to] = action.split(" ");
  if (to) return play(game, { from, to });
  return action === "undo" ? undo(game) : resign(game, split(action)[1]);
}

/** As the engine writes one. It has no result if the game is spoilt. @param {import("./saved-games.js").SavedGame} saved */
export async function recordOf(saved) {
  const { id, seed, rules, level, actions } = saved;
  /** @type {import("../rules/game.js").Game | undefined} */
  let game = await deal(seed, rules);
  const moves = [];
  for (const action of actions) {
    const [from, to] = action.split(" ");
    if (to) moves.push({ from, to });
    else if (action === "undo") moves.pop();
    game &&= (await after(game, action))?.game;
  }
  const players = namesIn(saved).map((name) =>
    name === null ? { name: "CPU", cpu: level, cpu_version: 1 } : { name, cpu: null },
  );
  return { format: 2, id, rules, seed, deal_hash: await sha256(seed), players, moves, result: game?.open.result };
}
