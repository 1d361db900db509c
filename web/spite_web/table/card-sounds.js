// What cards sound like: short bursts of filtered noise, and the dull knock of the table under them.

/**
 * One burst. It starts at `at`, swells for `rise` and dies away over `fall`, in seconds, while its band moves between two
 * pitches in Hz. A high, slow one is paper sliding; a high, sudden one is an edge that snaps down; a low one is the table.
 * @typedef {{at: number, rise: number, fall: number, from: number, to: number, loud: number}} Burst
 */

/** @param {number} at @returns {Burst} */
const slide = (at, loud = 0.09, rise = 0.05) => ({ at, rise, fall: 0.09, from: 2200, to: 4800, loud });
/** @param {number} at @returns {Burst} */
const snap = (at, loud = 0.3) => ({ at, rise: 0.001, fall: 0.04, from: 3400, to: 1800, loud });
/** Not too low for a phone's speaker. @param {number} at @returns {Burst} */
const knock = (at, loud = 0.7) => ({ at, rise: 0.003, fall: 0.09, from: 420, to: 180, loud });

/** @satisfies {Record<string, (count: number) => Burst[]>} */
const SOUNDS = {
  play: () => [slide(0), snap(0.08), knock(0.08, 0.45)],
  discard: () => [slide(0, 0.07, 0.08), snap(0.12, 0.1), knock(0.12)],
  /** The card is played, and the next is turned up. */
  payoff: () => [slide(0), snap(0.08), knock(0.08, 0.45), slide(0.24, 0.1, 0.03), snap(0.3, 0.22)],
  draw: (count) => Array.from({ length: count }, (_, i) => slide(0.09 * i, 0.11, 0.025)),
  /** A riffle, which quickens, and two knocks to square the pack. */
  recycle: () => [
    ...Array.from({ length: 20 }, (_, i) => snap(0.034 * i - 0.0005 * i * i, 0.1 + 0.005 * i)),
    knock(0.62),
    knock(0.76, 0.5),
  ],
};

/** @typedef {keyof typeof SOUNDS} CardSound */

/** @type {AudioBuffer | undefined} */
let noise;

/** No two are quite alike: each has its own stretch of the noise, and its own pitch.
 * @param {BaseAudioContext} audio @param {CardSound} name @param {number} start On the audio's clock. */
export function playCardSound(audio, name, start, count = 1) {
  noise ??= whiteNoise(audio.sampleRate);
  const pitch = 0.9 + 0.2 * Math.random();
  for (const { at, rise, fall, from, to, loud } of SOUNDS[name](count)) {
    const [begin, end] = [start + at, start + at + rise + fall];
    const source = new AudioBufferSourceNode(audio, { buffer: noise });
    const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.8 });
    const volume = new GainNode(audio, { gain: 0 });
    band.frequency.setValueAtTime(from * pitch, begin).exponentialRampToValueAtTime(to * pitch, end);
    volume.gain.setValueAtTime(0, begin).linearRampToValueAtTime(loud, begin + rise);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    source.connect(band).connect(volume).connect(audio.destination);
    source.start(begin, Math.random() / 2, end - begin);
  }
}

/** A second of it. @param {number} sampleRate */
function whiteNoise(sampleRate) {
  const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
  buffer.getChannelData(0).set(Array.from({ length: sampleRate }, () => 2 * Math.random() - 1));
  return buffer;
}
