// Puts a tournament's settings, progress and results into words.

import { timeText } from "../lib/countdown.js";
import { h } from "../lib/dom.js";
import { clockName, exactDuration, gameName, pluralise } from "../lib/format.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Outcome, Tournament} from "../lib/types.js" */

const COUNT_DOWN_FROM_MS = 3 * 3_600_000;

/** @type {Record<Tournament["format"], string>} */
export const FORMATS = { swiss: "Swiss", round_robin: "Round robin", knockout: "Knockout", arena: "Arena" };
/** @type {Record<Outcome, string>} */
export const OUTCOMES = { "1-0": "1–0", "1/2": "½–½", "0-1": "0–1", "+-": "+ –", "-+": "– +", "--": "– –" };

/**
 * @param {number} points
 * @returns {string} such as "2½"
 */
export function pointsText(points) {
  return String(points).replace(/(^0)?\.5$/, "½");
}

/**
 * @param {Tournament} tournament
 * @returns {string} such as "Swiss, 5 rounds · Chess · 3+2 · Rated"
 */
export function settingsText(tournament) {
  const { format, rounds, cycles, games, duration_ms, venue, clock, rated } = tournament;
  const length = {
    swiss: pluralise(rounds ?? 0, "round"),
    round_robin: cycles !== 1 && `${cycles} cycles`,
    knockout: venue === "online" && `${pluralise(games ?? 0, "game")} a tie`,
    arena: exactDuration(duration_ms ?? 0),
  }[format];
  const play =
    venue === "board" ? [clock && clockName(clock), "Over the board"] : [clockName(clock), rated ? "Rated" : "Casual"];
  return [[FORMATS[format], length].filter(Boolean).join(", "), gameName(tournament), ...play]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @returns {string}
 */
export function roundName({ format, rounds }, round) {
  const late = format === "knockout" && ["Final", "Semi-finals", "Quarter-finals"][(rounds ?? 0) - round];
  return late || `Round ${round}`;
}

/**
 * @param {Tournament} tournament
 * @param {number} receivedAt by `performance.now()`
 * @returns {Child[]}
 */
export function progressText(tournament, receivedAt) {
  const { status, format, round, rounds, next_in_ms, note } = tournament;
  const why = note ? `, because ${note}` : "";
  if (status === "cancelled") return [`Cancelled${why}`];
  if (status === "finished") return [note ? `Finished early${why}` : "Finished"];
  if (typeof next_in_ms !== "number") {
    if (status === "scheduled") return ["Waiting for the organiser to start it"];
    const name = roundName(tournament, round);
    return [name.startsWith("Round") ? `${name} of ${rounds}` : name];
  }
  const what = status === "scheduled" ? "Starts" : format === "arena" ? "Ends" : roundName(tournament, round + 1);
  if (next_in_ms > COUNT_DOWN_FROM_MS) return [`${what}: ${dateText(Date.now() + next_in_ms)}`];
  return [`${what} in `, h("span", { role: "timer" }, timeText(receivedAt + next_in_ms))];
}

/**
 * @param {string | number} time
 * @returns {string}
 */
export function dateText(time) {
  const toMinute = Math.round(new Date(time).getTime() / 60_000) * 60_000;
  return new Date(toMinute).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
