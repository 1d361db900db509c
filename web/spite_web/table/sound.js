// Quiet sounds, made on the spot: tunes for what calls to the player, and card-sounds.js for the cards.

import { lazy } from "../platform/loading.js";
import { settings } from "../platform/settings.js";
import { paysOff } from "../rules/moves.js";
import { isYourTurn, winners } from "../rules/seats.js";

/** Each tune is a few notes, in Hz. */
const TUNES = {
  turn: [523, 659],
  hurry: [880, 880],
  refusal: [165, 147],
  won: [523, 659, 784, 1047],
  over: [392, 330, 262],
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {Parts["table/card-sounds.js"] | undefined} */
let cards;

// A browser allows sound only once someone has touched the page.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });

async function wake() {
  try {
    if (!settings.sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") await audio.resume();
  } catch {
    // Sound is blocked or missing, and the game needs none.
  }
}

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [i, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + 0.09 * i;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.06, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + 0.2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

/** Until they have come, cards are silent. */
export async function fetchCardSounds() {
  cards = await lazy("table/card-sounds.js");
}

/** The cards of a change, one after another; and a tune if the game has ended, or your turn has come.
 * @param {View} before @param {View} view @param {Api.GameEvent[]} events */
export function soundOf(before, view, events) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [i, event] of events.entries()) {
    const name = event.type === "undo" ? "draw" : paysOff(event) ? "payoff" : event.type;
    cards?.playCardSound(audio, name, audio.currentTime + 0.35 * i, event.type === "draw" ? event.count : 1);
  }
  if (view.result && !before.result) sound(winners(view).some((seat) => seat === view.you) ? "won" : "over");
  else if (isYourTurn(view) && !isYourTurn(before)) sound("turn");
}
