// Turns taps, drags and keys on the chess board into moves and premoves.

import { announce } from "../../lib/feedback.js";
import { startDrag } from "./drag.js";
import { castlingOf, pieceAt, seatOf, targetsOf } from "./moves.js";
import { pickPromotion } from "./promotion.js";
import { Squares } from "./squares.js";

/** @import {BoardSettings, BoardState} from "../types.js" */

export class ChessBoard {
  /** @type {BoardState} */
  #boardState = { cells: [] };
  /** @type {string | null} */
  #selected = null;
  /** @type {[string, string] | null} */
  #premove = null;
  /** @type {(() => void) | undefined} */
  #stopDrag;
  /** @type {(() => void) | undefined} */
  #closePicker;
  #dropping = false;
  #settings;
  #squares;

  /** @param {BoardSettings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#squares = new Squares(settings.options, Boolean(settings.onMove));
    this.element = this.#squares.element;
    if (settings.onMove) this.#listen();
  }

  /**
   * @param {BoardState} boardState
   * @returns {void}
   */
  show(boardState) {
    const before = this.#boardState;
    this.#boardState = boardState;
    if (String(before.legalMoves) !== String(boardState.legalMoves) || before.flipped !== boardState.flipped)
      this.#closePicker?.();
    // A selected piece stays selected while the opponent moves, unless it is captured.
    const held = this.#selected;
    if (held && (!this.#isMovable(held) || pieceAt(before.cells, held) !== pieceAt(boardState.cells, held)))
      this.#select(null);
    if (this.#premove && !boardState.mayPremove && !boardState.isPast) {
      const [from, to] = this.#premove;
      this.#premove = null;
      // The page must finish drawing this position before it receives the next move.
      queueMicrotask(() => this.#playPremove(from, to));
    }
    this.#squares.place(boardState, !this.#dropping);
    this.#highlight();
  }

  /** @returns {boolean} whether there was one */
  cancelPremove() {
    const had = this.#premove !== null;
    this.#premove = null;
    return had;
  }

  #listen() {
    this.element.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    // Keys and assistive technology click without a pointer.
    this.element.addEventListener("click", (event) => {
      const square = event.detail === 0 && event.target instanceof HTMLElement && event.target.dataset.square;
      if (square && square === this.#selected) this.#cancel();
      else if (square) this.#tap(square);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#cancel();
    });
    this.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#cancel();
    });
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    const from = this.#squares.squareAt(event);
    if (!from || event.button !== 0 || !event.isPrimary) return;
    const wasSelected = from === this.#selected;
    this.#tap(from);
    if (from !== this.#selected) return;
    this.#stopDrag = startDrag(this.#squares, from, event, (to) => {
      if (to === from && !wasSelected) return;
      this.#dropping = true;
      if (!to || to === from || !this.#moveTo(from, to)) this.#select(null);
      this.#dropping = false;
    });
  }

  /** @param {string} square */
  #tap(square) {
    const from = this.#selected;
    if (this.#premove) announce("Premove cancelled");
    this.#premove = null;
    // A premove may target any square, but a tap on another of the player's pieces selects that piece.
    const reselects =
      from &&
      this.#boardState.mayPremove &&
      this.#isMovable(square) &&
      !castlingOf(this.#boardState.cells, from + square);
    if (from && from !== square && !reselects && this.#moveTo(from, square)) return;
    this.#select(this.#isMovable(square) ? square : null);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @returns {boolean} whether that made a move or a premove
   */
  #moveTo(from, to) {
    const moves = this.#targets(from).get(to);
    if (!moves && !this.#boardState.mayPremove) return false;
    this.#premove = moves ? null : [from, to];
    this.#select(null);
    if (moves) this.#play(moves);
    else announce(`Premove ${from} to ${to}`);
    return true;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #playPremove(from, to) {
    const moves = this.#targets(from).get(to);
    const queening = moves?.find((move) => move[4] === "q");
    if (moves) this.#play(queening ? [queening] : moves);
  }

  /** @param {string[]} moves one, or a promotion's choices */
  #play(moves) {
    const { options, onMove } = this.#settings;
    if (!onMove) return;
    if (moves.length > 1) this.#closePicker = pickPromotion(this.#squares, moves, options, onMove);
    else if (moves[0]) onMove(moves[0]);
  }

  #cancel() {
    if (this.#premove) announce("Premove cancelled");
    this.#premove = null;
    this.#select(null);
  }

  /** @param {string | null} square */
  #select(square) {
    this.#stopDrag?.();
    this.#selected = square;
    this.#highlight();
  }

  /** @param {string} from */
  #targets(from) {
    return targetsOf(this.#boardState.cells, this.#boardState.legalMoves ?? [], from);
  }

  /** @param {string} square */
  #isMovable(square) {
    const { cells, legalMoves: [anyMove] = [], mayPremove, seat } = this.#boardState;
    const letter = pieceAt(cells, square);
    if (!letter || !this.#settings.onMove) return false;
    const mover = anyMove && pieceAt(cells, anyMove.slice(0, 2));
    return mover ? seatOf(mover) === seatOf(letter) : Boolean(mayPremove) && seat === seatOf(letter);
  }

  #highlight() {
    this.#squares.highlight(this.#boardState, {
      selected: this.#selected,
      targets: this.#selected ? this.#targets(this.#selected) : new Map(),
      premove: this.#premove ?? [],
      movable: (square) => this.#isMovable(square),
    });
  }
}
