// Declares the interface that every board implements.

/** @typedef {(string | null)[][]} Cells rows, top first, of piece letters */

/**
 * @typedef {object} BoardState
 * @property {Cells} cells
 * @property {string[]} [legalMoves] the moves that this viewer may make now
 * @property {number | null} [seat] the viewer's seat, which decides the preview disc and the pieces that can premove
 * @property {boolean} [mayPremove] the viewer is playing, and it is someone else's turn
 * @property {boolean} [isPast] it is an earlier position of a game in progress, so a premove waits
 * @property {string | null} [proposed] a move that is yet to be confirmed
 * @property {string | null} [lastMove]
 * @property {number | null} [checkedSeat]
 * @property {number[][] | null} [line] the winning cells
 * @property {boolean} [flipped]
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element fills its parent's width, and sets `--aspect` (width over height) on itself
 * @property {(boardState: BoardState) => void} show a premove that is now legal is then passed to `onMove`, and any other dropped
 * @property {() => boolean} [cancelPremove]
 */

/**
 * @typedef {object} BoardSettings
 * @property {string} game
 * @property {import("../lib/types.js").Options} options
 * @property {(move: string, isEasyToMiss?: boolean) => void} [onMove] gets one of `legalMoves`; absent for a read-only board
 */

export {};
