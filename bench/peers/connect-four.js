// The rules that both peers' rooms share. A board is its columns, each a list of seats from the bottom up.

/** @typedef {number[][]} Board */

const COLUMNS = 7;
const ROWS = 6;
const CONNECT = 4;

/** @returns {Board} */
export function emptyBoard() {
  return Array.from({ length: COLUMNS }, () => []);
}

/**
 * Drops a disc, if the move is legal.
 * @param {Board} board
 * @param {number} column As the client sent it, so it may be anything.
 * @param {number} seat
 * @returns {boolean} Whether it was legal.
 */
export function dropDisc(board, column, seat) {
  const discs = Number.isInteger(column) ? board[column] : undefined;
  if (discs === undefined || discs.length === ROWS) return false;
  discs.push(seat);
  return true;
}

/**
 * How the game ended, if the top disc of `column` ended it.
 * @param {Board} board
 * @param {number} column
 * @returns {{winner: number | null} | undefined}
 */
export function resultAfter(board, column) {
  const discs = board[column] ?? [];
  const row = discs.length - 1;
  const seat = discs[row];
  if (seat === undefined) return undefined;

  /** @type {(right: number, up: number) => number} */
  const run = (right, up) => {
    let steps = 1;
    while (board[column + right * steps]?.[row + up * steps] === seat) steps += 1;
    return steps - 1;
  };
  /** @type {(right: number, up: number) => boolean} */
  const connects = (right, up) => 1 + run(right, up) + run(-right, -up) >= CONNECT;

  if (connects(1, 0) || connects(0, 1) || connects(1, 1) || connects(1, -1)) return { winner: seat };
  return board.every((stack) => stack.length === ROWS) ? { winner: null } : undefined;
}
