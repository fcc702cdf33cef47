// The table's sounds, made from noise and sine waves, each with its vibration.

import { isOn } from "../common/preferences.js";

const VOLUME = 0.16;
const LANDS_MS = 170;
// Cards that go home less far apart than this are a run, which climbs the scale.
const RUN_MS = 700;
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];

/** @type {AudioContext | undefined} */
let audio;
let touched = false;
let run = { length: 0, at: -Infinity };

const SOUNDS = {
  card() {
    brush();
    note(-19, 0, 0.07, 0.7);
  },
  home() {
    brush();
    // A long run goes round the top octave.
    chime(SCALE[run.length < SCALE.length ? run.length : 5 + (run.length % 5)], 0, 0.35, 0.4);
  },
  lock() {
    chime(-10, 0, 0.3, 0.7);
    chime(-16, 0.16, 0.55, 0.8);
  },
  win() {
    [0, 4, 7, 12, 16].forEach((pitch, at) => chime(pitch, at * 0.11, 0.6, 0.5));
    for (const pitch of [-12, 7, 12, 16, 19]) chime(pitch, 0.66, 1.5, 0.3);
  },
};
const VIBRATIONS = { card: [8], home: [12], lock: [40, 90, 60], win: [20, 90, 20, 90, 20, 90, 70] };

for (const gesture of ["pointerup", "click", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    // Safari may wake it only within a gesture.
    if (isOn("sound")) wake();
  }, true);
}

/** After the frame is drawn, since opening the speaker takes a while. @param {keyof typeof SOUNDS} name */
export function sound(name, delay = 0) {
  if (!touched || !isOn("sound") || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  setTimeout(() => {
    if (name === "home") run = { length: performance.now() - run.at < RUN_MS ? run.length + 1 : 0, at: performance.now() };
    try {
      if (name !== "home" || !run.length) navigator.vibrate?.(VIBRATIONS[name]);
      audio ??= new AudioContext();
      wake();
      SOUNDS[name]();
    } catch {
      // This browser has no sound to give.
    }
  }, delay);
}

/** One sound for a redraw, however many cards it moved. @param {HTMLElement[]} cards */
export function soundArrivals(cards) {
  if (cards.some((card) => card.closest(".foundation"))) sound("home", LANDS_MS);
  else if (cards.some((card) => card.closest(".pile"))) sound("card", LANDS_MS);
}

function wake() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** Card on felt: a breath of filtered noise. */
function brush() {
  if (!audio) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.08, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1500 + Math.random() * 600, Q: 0.7 });
  strike(source, source.connect(filter), 0, 0.08, 1.4);
}

/** A note with an overtone that dies first, like a wooden bar's. @type {typeof note} */
function chime(pitch, after, seconds, loudness) {
  note(pitch, after, seconds, loudness);
  note(pitch + 24, after, seconds / 4, loudness / 6);
}

/** @param {number} pitch in semitones from the C above middle C @param {number} after @param {number} seconds @param {number} loudness */
function note(pitch, after, seconds, loudness) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { frequency: 523.25 * 2 ** (pitch / 12) });
  strike(source, source, after, seconds, loudness);
}

/**
 * Play a source with a quick rise and a long fall.
 * @param {AudioScheduledSourceNode} source @param {AudioNode} output @param {number} after @param {number} seconds @param {number} loudness
 */
function strike(source, output, after, seconds, loudness) {
  const { context } = source;
  const [start, level] = [context.currentTime + after, new GainNode(context, { gain: 0 })];
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness * VOLUME, start + 0.004).exponentialRampToValueAtTime(0.0005, start + seconds);
  output.connect(level).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}
