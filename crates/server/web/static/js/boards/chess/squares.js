// Draws the chess board's squares, pieces, highlights and animations. It takes no input.

import { fill, h } from "../../lib/dom.js";
import { animate } from "../effects.js";
import { Grid } from "../grid.js";
import { squaresOf, letterFor, pieceAt, coordinatesOf, RANKS, seatOf } from "./moves.js";
import { drawPiece, pieceName } from "./pieces.js";

/** @import {Options} from "../../lib/types.js" */
/** @import {Cells, BoardState} from "../types.js" */
/** @typedef {{selected: string | null, targets: Map<string, unknown>, premove: string[], movable: (square: string) => boolean}} Interaction */

const HILL = ["d4", "e4", "d5", "e5"];
const SLIDE_MS = 180;
/** Castling moves two pieces; more than that is a jump to another position. */
const MAX_SLIDES = 2;

export class Squares {
  #elements = new Map(RANKS.flat().map((square) => [square, newSquare(square)]));
  /** @type {Cells} */
  #cells = [];
  #flipped = false;
  #grid;
  #options;

  /**
   * @param {Options} options
   * @param {boolean} playable
   */
  constructor(options, playable) {
    this.#options = options;
    this.#grid = new Grid("chess-board", "Chess board", playable);
    this.element = this.#grid.element;
    this.#setCells();
  }

  /**
   * @param {string} square
   * @returns {HTMLElement}
   */
  at(square) {
    return /** @type {HTMLElement} */ (this.#elements.get(square));
  }

  /**
   * @param {string} square
   * @returns {[number, number]} its row and column on the screen
   */
  screenPosition(square) {
    const [row, column] = coordinatesOf(square);
    return this.#flipped ? [7 - row, 7 - column] : [row, column];
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {string | null}
   */
  squareAt({ clientX, clientY }) {
    const { top, left, width } = this.element.getBoundingClientRect();
    const index = (/** @type {number} */ offset) => Math.floor((8 * (this.#flipped ? width - offset : offset)) / width);
    return RANKS[index(clientY - top)]?.[index(clientX - left)] ?? null;
  }

  /**
   * @param {BoardState} boardState
   * @param {boolean} slide false when the player has just dragged the piece there
   * @returns {void}
   */
  place({ cells, flipped = false }, slide) {
    if (flipped !== this.#flipped) {
      this.#flipped = flipped;
      this.#setCells();
    }
    const before = this.#cells;
    this.#cells = cells;
    const changed = RANKS.flat().filter((square) => pieceAt(before, square) !== pieceAt(cells, square));
    for (const square of changed) {
      const letter = pieceAt(cells, square);
      fill(this.at(square), letter && drawPiece(letter, this.#options));
    }
    const arrivals = changed.filter((square) => pieceAt(cells, square));
    if (!slide || arrivals.length > MAX_SLIDES) return;
    for (const to of arrivals) {
      const letter = pieceAt(cells, to) ?? "";
      const left = (/** @type {string} */ piece) => changed.find((square) => pieceAt(before, square) === piece);
      const from = left(letter) ?? left(letterFor("P", seatOf(letter)));
      if (from) this.#slide(from, to);
    }
  }

  /**
   * Highlights and labels every square.
   * @param {BoardState} boardState
   * @param {Interaction} interaction
   * @returns {void}
   */
  highlight({ cells, lastMove, checkedSeat }, { selected, targets, premove, movable }) {
    /** @type {string[]} */
    const lastSquares = lastMove ? squaresOf(lastMove) : [];
    const checkedKing = typeof checkedSeat === "number" && letterFor("K", checkedSeat);
    for (const [square, element] of this.#elements) {
      const letter = pieceAt(cells, square);
      const states = {
        selected: square === selected,
        target: targets.has(square),
        occupied: letter !== null,
        premove: premove.includes(square),
        last: lastSquares.includes(square),
        check: letter === checkedKing,
        hill: this.#options.variant === "king_of_the_hill" && HILL.includes(square),
        movable: movable(square),
      };
      for (const [name, on] of Object.entries(states)) element.classList.toggle(name, on);
      const label = [
        square,
        letter && `${seatOf(letter) === 0 ? "white" : "black"} ${pieceName(letter, this.#options)}`,
        states.check && "in check",
        states.target && "legal move",
        states.premove && "premove",
        states.hill && "hill",
      ];
      this.#grid.describe(element, { label: label.filter(Boolean).join(", "), selected: states.selected });
    }
  }

  #setCells() {
    const rows = RANKS.map((rank) => rank.map((square) => this.at(square)));
    if (this.#flipped)
      this.#grid.setCells(
        rows.reverse().map((row) => row.reverse()),
        this.at("e7"),
      );
    else this.#grid.setCells(rows, this.at("e2"));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #slide(from, to) {
    const [[fromRow, fromColumn], [row, column]] = [this.screenPosition(from), this.screenPosition(to)];
    const start = {
      transform: `translate(${100 * (fromColumn - column)}%, ${100 * (fromRow - row)}%)`,
      zIndex: 2,
      easing: "ease-out",
    };
    const piece = this.at(to).firstElementChild;
    if (piece) animate(piece, [start, { transform: "none", zIndex: 2 }], SLIDE_MS);
  }
}

/**
 * @param {string} square
 * @returns {HTMLElement}
 */
function newSquare(square) {
  const [row, column] = coordinatesOf(square);
  const tone = (row + column) % 2 === 0 ? "light" : "dark";
  return h("div", {
    class: `chess-square ${tone}`,
    "data-square": square,
    "data-file": square[0],
    "data-rank": square[1],
  });
}
