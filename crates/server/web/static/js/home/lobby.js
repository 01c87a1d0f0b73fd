// Follows the lobby while the home page is in view.

import { hasCode } from "../lib/errors.js";
import { socket } from "../lib/socket.js";

/** @import {Lobby} from "../lib/types.js" */

const RETRY_MS = 1000;

/**
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function followLobby(signal) {
  const subscribe = () => {
    if (!socket.isReady) return;
    socket.request({ type: signal.aborted || document.hidden ? "unwatch_lobby" : "watch_lobby" }).catch((error) => {
      if (hasCode(error, "rate_limited") && !signal.aborted) setTimeout(subscribe, RETRY_MS);
    });
  };
  socket.on("ready", subscribe, signal);
  document.addEventListener("visibilitychange", subscribe, { signal });
  signal.addEventListener("abort", subscribe);
  subscribe();
}

/**
 * @template {keyof Lobby} Name
 * @param {Name} name
 * @param {(part: Lobby[Name]) => unknown} show called at first, and whenever that part changes
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function onLobby(name, show, signal) {
  socket.on("lobby", (frame) => frame[name] && show(frame[name]), signal);
}
