// Converts positions to rows of letters. Nothing here validates a move, since the server already has.

import { boardOf } from "../../boardhall/boards.js";
import { afterChessMove } from "./chess/moves.js";

/** @import {Cells} from "./types.js" */

/** Piece letters, in seat order. */
export const DISCS = "RY";
export const MARKS = "XOTS";

/**
 * @param {string} game
 * @param {string} position as the server writes it
 * @returns {Cells} no rows for an unknown game
 */
export function cellsOf(game, position) {
  return boardOf(game, position) ?? [];
}

/**
 * @param {string} game
 * @param {Cells} cells left unchanged
 * @param {string} move a legal one, as the server writes it
 * @param {number} seat the mover's
 * @returns {Cells}
 */
export function afterMove(game, cells, move, seat) {
  if (game === "chess") return afterChessMove(cells, move);
  if (game === "connect_four")
    return withLetter(cells, [landingRow(cells, Number(move)), Number(move)], DISCS.charAt(seat));
  if (game === "tic_tac_toe") return withLetter(cells, move.split(",").map(Number), MARKS.charAt(seat));
  return cells;
}

/**
 * @param {Cells} cells
 * @param {number} column
 * @returns {number} where a dropped disc comes to rest; -1 in a full column
 */
export function landingRow(cells, column) {
  return cells.map((row) => row[column]).lastIndexOf(null);
}

/**
 * @param {Cells} cells
 * @param {number[]} place row and column
 * @param {string} letter
 * @returns {Cells}
 */
function withLetter(cells, [row, column], letter) {
  return cells.map((letters, r) => letters.map((old, c) => (r === row && c === column ? letter : old)));
}
