// Formats games, clocks, players and dates for display.

import { h } from "./dom.js";

/** @import {MatchItem, PlayerRef, TimeControl} from "./types.js" */

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
const MAX_REAL_TIME_MS = 3 * HOUR_MS;

/** @type {Record<string, string>} */
const NAMES = {
  connect_four: "Connect Four",
  tic_tac_toe: "Tic-tac-toe",
  king_of_the_hill: "King of the Hill",
  three_check: "Three-check",
  almost: "Almost chess",
  amazon: "Amazon chess",
  nightrider: "Nightrider chess",
};

/**
 * @param {string} key a game, a variant, a side, or a rating's key such as `chess/chess960`
 * @returns {string}
 */
export function nameOf(key) {
  const last = key.slice(key.indexOf("/") + 1);
  return NAMES[last] ?? last.charAt(0).toUpperCase() + last.slice(1).replaceAll("_", " ");
}

/**
 * @param {Pick<MatchItem, "game" | "options">} match
 * @returns {string} such as "Chess960" or "Tic-tac-toe 15×15, 5 in a row"
 */
export function gameName({ game, options }) {
  const { variant, size, rows = size, columns = size, connect } = options;
  const name = nameOf(variant && variant !== "standard" ? variant : game);
  const shape = `${rows}×${columns}, ${connect} in a row`;
  const usual = game === "connect_four" ? "6×7, 4 in a row" : "3×3, 3 in a row";
  return connect && shape !== usual ? `${name} ${shape}` : name;
}

/**
 * @param {TimeControl | null} clock
 * @returns {boolean} whether the players are expected to stay at the board
 */
export function isRealTime(clock) {
  return clock !== null && clock.initial_ms <= MAX_REAL_TIME_MS;
}

/**
 * @param {TimeControl | null | undefined} clock
 * @returns {string} such as "3+2", "2 days" or "No clock"
 */
export function clockName(clock) {
  if (!clock) return "No clock";
  if (isRealTime(clock)) {
    const minutes = clock.initial_ms / MINUTE_MS;
    return `${Number.isInteger(minutes) ? minutes : `${clock.initial_ms / 1000}s`}+${clock.increment_ms / 1000}`;
  }
  return [clock.initial_ms, clock.increment_ms].filter(Boolean).map(exactDuration).join(" + ");
}

/**
 * @param {string} time RFC 3339
 * @returns {string} such as "3 hours ago"
 */
export function timeAgo(time) {
  const ms = Date.now() - Date.parse(time);
  if (ms < MINUTE_MS) return "just now";
  return ms < 30 * DAY_MS ? `${durationParts(ms)[0]} ago` : new Date(time).toLocaleDateString();
}

/**
 * @param {number} change
 * @returns {string}
 */
export function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}

/**
 * Links a name to its profile. The name is isolated so that right-to-left letters reorder nothing around it.
 * @param {PlayerRef} player
 * @returns {HTMLElement}
 */
export function playerLink(player) {
  return h("a", { href: `/p/${player.id}` }, h("bdi", {}, player.name));
}

/**
 * @param {number} ms
 * @returns {string} such as "1 day 12 hours"
 */
export function exactDuration(ms) {
  return durationParts(ms).join(" ") || `${ms} ms`;
}

/**
 * @param {number} ms
 * @returns {string[]} the largest unit first
 */
function durationParts(ms) {
  return Object.entries({ day: DAY_MS, hour: HOUR_MS, minute: MINUTE_MS, second: 1000 }).flatMap(([unit, size]) => {
    const count = Math.floor(ms / size);
    ms %= size;
    return count > 0 ? pluralise(count, unit) : [];
  });
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
export function pluralise(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
