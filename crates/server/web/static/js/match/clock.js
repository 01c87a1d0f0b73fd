// Shows one seat's clock, which counts down between updates from the server.

import { h } from "../lib/dom.js";
import { sideOf } from "./outcome.js";

/** @import {LiveMatch} from "../../boardhall/live-match.js" */
/** @import {Socket} from "../../boardhall/socket.js" */

const TENTHS_BELOW_MS = 10_000;

/**
 * @param {LiveMatch} live
 * @param {Socket} socket
 * @param {number} seat
 * @param {() => void} onLow called as the running clock starts to show tenths
 * @returns {HTMLElement}
 */
export function createClock(live, socket, seat, onLow) {
  const element = h("div", {
    class: "match-clock",
    role: "timer",
    "aria-label": `${sideOf(live.state, seat)}’s clock`,
  });
  let timer = 0;
  /** @returns {void} */
  const tick = () => {
    clearTimeout(timer);
    const { clock } = live.state;
    if (!clock || live.signal.aborted) return;
    // With no word from the server, it is not known whether the clock runs.
    element.classList.toggle("unknown", !socket.isLive && clock.running === seat);
    if (!socket.isLive && element.textContent) return;
    const isRunning = clock.running === seat;
    const ms = live.remainingMs(seat) ?? 0;
    const isLow = ms < TENTHS_BELOW_MS;
    if (isLow && isRunning && !element.classList.contains("low")) onLow();
    element.textContent = clockText(ms);
    element.classList.toggle("running", isRunning);
    element.classList.toggle("low", isLow);
    element.classList.toggle("held", clock.held_ms !== null && live.state.turn === seat);
    // The timer fires just as the last digit changes, so that the clock ticks evenly.
    if (isRunning && ms > 0) timer = setTimeout(tick, (ms % (isLow ? 100 : 1000)) + 1);
  };
  live.onChange(tick);
  socket.on("liveness", tick, live.signal);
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
  const twoDigits = (count) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours > 0) return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
  const tenths = ms < TENTHS_BELOW_MS ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${minutes}:${twoDigits(seconds)}${tenths}`;
}
