// A batch of puzzles that is kept on the device, and the tries that the server has not been told of yet.

import { PUZZLES, store, stored } from "../platform/settings.js";
import { redraw } from "../ui/render.js";
import { PASSING, Refusal } from "./api.js";
import { asPlayer } from "./player.js";

/** A new batch is fetched when fewer are left, or when the rating has moved so far from the one that it was chosen for. */
const [FEWEST, FARTHEST] = [10, 50];

/** @typedef {{waiting: Api.PuzzleView[], tries: {id: string, line: Move[]}[], rating?: number, chosenFor?: number}} Batch */

/** Where storage is refused, it lasts as long as the page. @type {Batch | undefined} */
let unstored;

/** @returns {Batch} */
export const batch = () => unstored ?? stored(PUZZLES) ?? { waiting: [], tries: [] };

/** @param {Partial<Batch>} changes */
function keep(changes) {
  const changed = { ...batch(), ...changes };
  unstored = store(PUZZLES, changed) ? undefined : changed;
  redraw();
}

/** What the server has said of this page's tries, by puzzle. @type {Map<string, Api.PuzzleTried>} */
export const verdicts = new Map();

/** Only the first of a puzzle counts. An empty line gives it up. @param {string} id @param {Move[]} line */
export function noteTry(id, line) {
  const { waiting, tries } = batch();
  keep({ waiting: waiting.filter((each) => each.id !== id), tries: [...tries, { id, line }] });
  sendTries();
}

/** @type {Promise<void> | undefined} */
let underWay;

/** Tells the server of the tries, and then fetches a batch if one is due. */
export const catchUp = () => (underWay ??= exchange().finally(() => (underWay = undefined)));

/** What fails is sent another time. */
export const sendTries = () => catchUp().catch((error) => error instanceof Refusal || Promise.reject(error));

/** @returns {Promise<void>} */
async function exchange() {
  for (let [tried] = batch().tries; tried; [tried] = batch().tries) await send(tried);
  const { waiting, rating = 0, chosenFor = 0 } = batch();
  if (waiting.length >= FEWEST && Math.abs(rating - chosenFor) < FARTHEST) return;
  const fresh = await asPlayer("GET /puzzles", {});
  const untried = fresh.puzzles.filter(({ id }) => !batch().tries.some((each) => each.id === id));
  keep({ waiting: untried, rating: fresh.rating, chosenFor: fresh.rating });
  if (batch().tries.length) await exchange();
}

/** @param {Batch["tries"][number]} tried */
async function send({ id, line }) {
  try {
    const verdict = await asPlayer("POST /puzzles/{id}/try", { id, body: { line } });
    if (!verdicts.has(id)) verdicts.set(id, verdict);
    keep({ rating: verdict.rating });
  } catch (error) {
    // One that the server will never take must not hold up the others.
    if (!(error instanceof Refusal) || ["offline", "cookies", "banned", ...PASSING].includes(error.code)) throw error;
  }
  keep({ tries: batch().tries.filter((each) => each.id !== id) });
}
