// Answers simple questions about a match.

import { session } from "./session.js";

/** @import {Match, MatchItem, Move} from "./types.js" */

/**
 * @param {Pick<MatchItem, "status">} match
 * @returns {boolean}
 */
export function isOver({ status }) {
  return status === "completed" || status === "aborted";
}

/**
 * @param {MatchItem} match
 * @returns {boolean} whether every seat is taken, and the start waits only for its players to come to the board
 */
export function awaitsPresence({ status, seats }) {
  return status === "waiting" && seats.every(({ player }) => player);
}

/**
 * @param {MatchItem} match
 * @returns {number | null} the signed-in player's seat
 */
export function ownSeat({ seats }) {
  return seats.find(({ player }) => player && player.id === session.player?.id)?.seat ?? null;
}

/**
 * @param {MatchItem} match
 * @returns {boolean}
 */
export function isInvited({ seats }) {
  return seats.some(({ invited }) => invited && invited.id === session.player?.id);
}

/**
 * @param {Match} match
 * @returns {Move[]} up to where a player left a game of three or more, which the rules alone cannot replay
 */
export function movesInTurn({ moves, seats }) {
  const skipped = moves.findIndex(
    ({ seat }, ply) => ply > 0 && seat !== ((moves[ply - 1]?.seat ?? 0) + 1) % seats.length,
  );
  return seats.some(({ out }) => out) && skipped >= 0 ? moves.slice(0, skipped) : moves;
}
