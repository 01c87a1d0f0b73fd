// Keeps a match up to date from the frames of a lean socket.

import { boardOf } from "./boards.js";

/** @import {Frame, Match} from "./types.js" */

const NO_OFFERS = { draw: [], takeback: [], rematch: [] };

/**
 * @param {Frame} frame
 * @returns {boolean} whether it raises its match's `seq` by one
 */
export function isEvent({ type }) {
  return type === "played" || type === "changed" || type === "updated";
}

/**
 * @param {Match} match
 * @param {Frame} frame
 * @returns {Match} the same object if the frame does not change it
 */
export function matchAfter(match, frame) {
  if (frame.type === "presence")
    return { ...match, seats: match.seats.map((each) => ({ ...each, connected: frame.connected[each.seat] })) };
  if (frame.type !== "played" && frame.type !== "changed") return frame.match ?? match;
  const fields = Object.fromEntries(Object.entries(frame).filter(([name]) => name in match));
  const board = (frame.position && boardOf(match.game, frame.position)) || match.board;
  if (frame.type === "changed") return { ...match, ...fields, board, moves: match.moves.slice(0, frame.ply) };
  const { seat, move, notation, captured = null } = frame;
  const moves = [...match.moves, { seat, move, notation, captured }];
  return { ...match, offers: NO_OFFERS, ...fields, board, moves, status: frame.result ? "completed" : match.status };
}
