// Turns taps, drags and keys on the chess board into moves and premoves.

import { announce } from "../../lib/feedback.js";
import { startDrag } from "./drag.js";
import { castlingOf, pieceAt, seatOf, targetsOf } from "./moves.js";
import { pickPromotion } from "./promotion.js";
import { Squares } from "./squares.js";

/** @import {BoardSettings, Scene} from "../types.js" */

export class ChessBoard {
  /** @type {Scene} */
  #scene = { cells: [] };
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
   * @param {Scene} scene
   * @returns {void}
   */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (String(before.legalMoves) !== String(scene.legalMoves) || before.flipped !== scene.flipped)
      this.#closePicker?.();
    // A piece in hand stays there while the opponent moves, unless it is taken.
    const held = this.#selected;
    if (held && (!this.#isMovable(held) || pieceAt(before.cells, held) !== pieceAt(scene.cells, held)))
      this.#select(null);
    if (this.#premove && !scene.mayPremove) {
      const [from, to] = this.#premove;
      this.#premove = null;
      // The page finishes showing this scene before it hears of the next move.
      queueMicrotask(() => this.#playPremove(from, to));
    }
    this.#squares.place(scene, !this.#dropping);
    this.#mark();
  }

  #listen() {
    this.element.addEventListener("pointerdown", (event) => this.#press(event));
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
  #press(event) {
    const from = this.#squares.under(event);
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
    // Any square may be premoved to, but a tap on another of one's own pieces is a change of mind.
    const reselects =
      from && this.#scene.mayPremove && this.#isMovable(square) && !castlingOf(this.#scene.cells, from + square);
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
    if (!moves && !this.#scene.mayPremove) return false;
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
    this.#mark();
  }

  /** @param {string} from */
  #targets(from) {
    return targetsOf(this.#scene.cells, this.#scene.legalMoves ?? [], from);
  }

  /** @param {string} square */
  #isMovable(square) {
    const { cells, legalMoves: [anyMove] = [], mayPremove, seat } = this.#scene;
    const letter = pieceAt(cells, square);
    if (!letter || !this.#settings.onMove) return false;
    const mover = anyMove && pieceAt(cells, anyMove.slice(0, 2));
    return mover ? seatOf(mover) === seatOf(letter) : Boolean(mayPremove) && seat === seatOf(letter);
  }

  #mark() {
    this.#squares.mark(this.#scene, {
      selected: this.#selected,
      targets: this.#selected ? this.#targets(this.#selected) : new Map(),
      premove: this.#premove ?? [],
      movable: (square) => this.#isMovable(square),
    });
  }
}
