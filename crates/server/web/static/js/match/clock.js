// One seat's clock, counting down between the server's readings.

import { h } from "../lib/dom.js";
import { sideOf } from "./outcome.js";

/** @import {Feed} from "./feed.js" */

const TENTHS_BELOW_MS = 10_000;

/**
 * @param {Feed} feed
 * @param {number} seat
 * @param {() => void} onLow called as the running clock starts to show tenths
 * @returns {HTMLElement}
 */
export function createClock(feed, seat, onLow) {
  const element = h("div", {
    class: "match-clock",
    role: "timer",
    "aria-label": `${sideOf(feed.match, seat)}’s clock`,
  });
  let timer = 0;
  /** @returns {void} */
  const tick = () => {
    clearTimeout(timer);
    const { clock } = feed.match;
    if (!clock || feed.signal.aborted) return;
    const isRunning = clock.running === seat;
    const ms = Math.max(0, (clock.remaining_ms[seat] ?? 0) - (isRunning ? performance.now() - feed.timedAt : 0));
    const isLow = ms < TENTHS_BELOW_MS;
    if (isLow && isRunning && !element.classList.contains("low")) onLow();
    element.textContent = clockText(ms);
    element.classList.toggle("running", isRunning);
    element.classList.toggle("low", isLow);
    // Waking just as the last digit changes keeps the beat even.
    if (isRunning && ms > 0) timer = setTimeout(tick, (ms % (isLow ? 100 : 1000)) + 1);
  };
  feed.onChange(tick);
  tick();
  return element;
}

/**
 * @param {number} ms
 * @returns {string} such as "2d 5h", "1:05:00", "3:00" or "0:09.4"
 */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  /** @type {(count: number) => string} */
  const sixtieths = (count) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours > 0) return `${hours}:${sixtieths(minutes)}:${sixtieths(seconds)}`;
  const tenths = ms < TENTHS_BELOW_MS ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${minutes}:${sixtieths(seconds)}${tenths}`;
}
