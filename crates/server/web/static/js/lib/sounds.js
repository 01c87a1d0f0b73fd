// Synthesises short sound effects. Until a choice is made, only the start of a game is heard.

import { getStored, setStored } from "../lib/storage.js";
import { toggle } from "./controls.js";

/** Each sound's notes are given in hertz. */
const TUNES = {
  move: [330],
  capture: [392, 262],
  start: [392, 523],
  end: [523, 392, 330],
  low: [880, 880],
  offer: [587],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;
let hasInteracted = false;
addEventListener("click", () => (hasInteracted = true), { capture: true, once: true });

/**
 * @param {keyof typeof TUNES} name
 * @returns {void}
 */
export function sound(name) {
  // Browsers block audio until the user has interacted with the page.
  if (!hasInteracted || (getStored("sound") ?? (name === "start" ? "on" : "off")) !== "on") return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume().catch(() => {});
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}

/** @returns {HTMLElement} */
export function soundToggle() {
  return toggle("Sound", getStored("sound") === "on", (isOn) => {
    setStored("sound", isOn ? "on" : "off");
    sound("move");
  });
}
