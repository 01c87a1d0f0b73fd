// Describes how a match ended.

import { nameOf } from "../lib/format.js";

/** @import {Match, Result} from "../lib/types.js" */

const MAX_MOVES = 3000;
/** @type {Record<string, string>} what the loser did, for each `result.cause` */
const CAUSES = {
  no_first_move: "did not make a first move in time",
  banned: "was removed by an organiser",
  deleted: "no longer has an account",
  crashed: "stopped, as its program crashed",
  timed_out: "stopped, as its program did not answer in time",
  illegal_move: "stopped, as its program made an illegal move",
};

/**
 * @param {Match} match a finished one
 * @param {number | null} viewer a seat
 * @returns {{headline: string, cause: string}}
 */
export function outcomeOf(match, viewer) {
  const { result } = match;
  if (!result) return { headline: "Game aborted", cause: whyAborted(match) };
  if (result.winner === null) return { headline: "Draw", cause: whyDrawn(match, result) };
  const own = result.winner === viewer ? "You won" : "You lost";
  const headline = viewer === null ? `${sideOf(match, result.winner)} won` : own;
  return { headline, cause: whyWon(match, result, result.winner) };
}

/**
 * @param {Match} match
 * @param {number} seat
 * @returns {string}
 */
export function sideOf(match, seat) {
  return nameOf(match.seats[seat]?.side ?? "");
}

/**
 * @param {Match} match
 * @param {Result} result
 * @param {number} seat the winner's
 * @returns {string}
 */
function whyWon(match, { reason, cause, line }, seat) {
  const winner = sideOf(match, seat);
  if (reason === "line") return `${winner} made ${line?.length ?? match.options.connect} in a row`;
  if (match.seats.length > 2) return `${winner} is the last one left`;
  const loser = sideOf(match, 1 - seat);
  /** @type {Record<string, string>} */
  const variantEnds = {
    king_of_the_hill: `${winner}’s king reached the centre`,
    three_check: `${winner} gave the third check`,
  };
  /** @type {Record<string, string | undefined>} */
  const causes = {
    checkmate: `${loser} is checkmated`,
    resignation: `${loser} resigned`,
    timeout: `${loser} ran out of time`,
    abandoned: `${loser} left the game`,
    forfeit: `${loser} forfeited the game`,
    variant_end: variantEnds[match.options.variant ?? ""],
  };
  const refined = cause && CAUSES[cause];
  return refined ? `${loser} ${refined}` : (causes[reason] ?? nameOf(reason));
}

/**
 * @param {Match} match
 * @param {Result} result
 * @returns {string}
 */
function whyDrawn(match, { reason }) {
  // Only chess draws a game that someone has left, and its position still names the side to move.
  const [absent, other] = match.position.includes(" w ") ? ["White", "Black"] : ["Black", "White"];
  /** @type {Record<string, string>} */
  const causes = {
    board_full: "The board is full",
    stalemate: `Stalemate: ${absent} has no legal move`,
    insufficient_material: "Neither side has the pieces to win",
    repetition: "The same position kept coming back",
    move_rule:
      match.ply >= MAX_MOVES
        ? "The game reached the limit on moves"
        : "Fifty moves or more passed with no capture or pawn move",
    agreement: "The players agreed to a draw",
    resignation: "A player resigned, but the other could never have mated",
    timeout: `${absent} ran out of time, but ${other} cannot mate`,
    abandoned: `${absent} left the game, but ${other} cannot mate`,
  };
  return causes[reason] ?? nameOf(reason);
}

/**
 * @param {Match} match
 * @returns {string}
 */
function whyAborted(match) {
  const { reason = "", seat = null } = match.aborted ?? {};
  const side = seat === null ? "A player" : sideOf(match, seat);
  /** @type {Record<string, string>} */
  const causes = {
    player: `${side} called it off`,
    declined: "The invitation was declined",
    no_first_move: `${side} did not make a first move in time`,
    expired: match.started_at ? "Nobody moved for too long" : "Nobody joined in time",
    admin: "An organiser stopped it",
  };
  return causes[reason] ?? nameOf(reason);
}
