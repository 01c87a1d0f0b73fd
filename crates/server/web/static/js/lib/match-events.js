// Keeps a match up to date from the frames of a lean socket.

/** @import {Frame} from "./socket.js" */
/** @import {Match} from "./types.js" */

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
  const { type, seat, move, notation, captured = null, ...fields } = frame;
  if (type === "changed") return { ...match, ...fields, moves: match.moves.slice(0, frame.ply) };
  if (type === "presence")
    return { ...match, seats: match.seats.map((each) => ({ ...each, connected: frame.connected[each.seat] })) };
  if (type !== "played") return frame.match ?? match;
  const moves = [...match.moves, { seat, move, notation, captured }];
  return { ...match, offers: NO_OFFERS, ...fields, moves, status: frame.result ? "completed" : match.status };
}
