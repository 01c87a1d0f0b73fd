// Interprets the server's UCI moves: their target squares and their effect on the board.

/** @import {Cells} from "../types.js" */

const FILES = "abcdefgh";

/** The squares' names are laid out in the same order as `Cells`. */
export const RANKS = [..."87654321"].map((rank) => [...FILES].map((file) => file + rank));

/**
 * @param {string} square
 * @returns {[number, number]} row and column
 */
export function coordinatesOf(square) {
  return [8 - Number(square[1]), FILES.indexOf(square.charAt(0))];
}

/**
 * @param {Cells} cells
 * @param {string} square
 * @returns {string | null}
 */
export function pieceAt(cells, square) {
  const [row, column] = coordinatesOf(square);
  return cells[row]?.[column] ?? null;
}

/**
 * @param {string} letter
 * @returns {number}
 */
export function seatOf(letter) {
  return letter === letter.toUpperCase() ? 0 : 1;
}

/**
 * @param {string} letter
 * @param {number} seat
 * @returns {string} the letter in that side's case
 */
export function letterFor(letter, seat) {
  return seat === 0 ? letter.toUpperCase() : letter.toLowerCase();
}

/**
 * @param {string} move
 * @returns {[string, string]}
 */
export function squaresOf(move) {
  return [move.slice(0, 2), move.slice(2, 4)];
}

/**
 * Recognises both ways of writing castling: `e1g1`, and the king taking its own rook.
 * @param {Cells} cells
 * @param {string} move
 * @returns {{rookFrom: string, rookTo: string, kingTo: string} | null}
 */
export function castlingOf(cells, move) {
  const [from, to] = squaresOf(move);
  const [king, rank] = [pieceAt(cells, from), from.charAt(1)];
  if (king !== (rank === "1" ? "K" : "k") || to[1] !== rank) return null;
  const kingside = to > from;
  const rookFrom = /^e[18][cg]/.test(move) && !pieceAt(cells, to) ? (kingside ? "h" : "a") + rank : to;
  if (pieceAt(cells, rookFrom) !== letterFor("R", seatOf(king))) return null;
  return { rookFrom, rookTo: (kingside ? "f" : "d") + rank, kingTo: (kingside ? "g" : "c") + rank };
}

/**
 * Maps each of a piece's target squares to its moves. A promotion has several.
 * Castling is reached by the rook's square, and by the king's target unless a plain move goes there.
 * @param {Cells} cells
 * @param {string[]} legalMoves
 * @param {string} from
 * @returns {Map<string, string[]>}
 */
export function targetsOf(cells, legalMoves, from) {
  const moves = legalMoves.filter((move) => move.startsWith(from));
  /** @type {Map<string, string[]>} */
  const targets = new Map();
  for (const move of moves) {
    const [, to] = squaresOf(move);
    targets.set(to, [...(targets.get(to) ?? []), move]);
  }
  for (const move of moves) {
    const castling = castlingOf(cells, move);
    for (const square of castling ? [castling.rookFrom, castling.kingTo] : []) {
      if (square !== from && !targets.has(square)) targets.set(square, [move]);
    }
  }
  return targets;
}

/**
 * @param {Cells} cells
 * @param {string} move
 * @returns {Cells}
 */
export function afterChessMove(cells, move) {
  const [from, to] = squaresOf(move);
  const piece = pieceAt(cells, from);
  if (!piece) return cells;
  const castling = castlingOf(cells, move);
  /** @type {Map<string, string | null>} */
  const changes = new Map([[from, null]]);
  if (castling) {
    changes
      .set(castling.rookFrom, null)
      .set(castling.kingTo, piece)
      .set(castling.rookTo, pieceAt(cells, castling.rookFrom));
  } else {
    const enPassant = piece.toUpperCase() === "P" && from[0] !== to[0] && !pieceAt(cells, to);
    if (enPassant) changes.set(to.charAt(0) + from.charAt(1), null);
    changes.set(to, move[4] ? letterFor(move[4], seatOf(piece)) : piece);
  }
  return RANKS.map((rank) =>
    rank.map((square) => (changes.has(square) ? (changes.get(square) ?? null) : pieceAt(cells, square))),
  );
}
