// A game's moves and their variations, as a tree of positions.

import { afterMove } from "../boards/cells.js";

/** @import {Cells} from "../boards/types.js" */
/** @import {Analysis, Evaluation, Move, ReviewedMove} from "../lib/types.js" */

/** @typedef {Pick<Move, "move" | "notation" | "seat">} Step */

export class Position {
  /** @type {Position[]} the first continues this line, and the others are variations */
  children = [];
  /** Whether it came about in the match that is being studied. */
  wasPlayed = false;
  /** @type {Analysis | undefined} what the rules say of it, once that has been asked */
  facts;
  /** @type {Evaluation | undefined} */
  evaluation;
  /** @type {ReviewedMove | undefined} the review of the move that led to it */
  reviewed;

  /**
   * @param {Cells} cells
   * @param {Position} [parent]
   * @param {Step} [step] the move that led to it
   */
  constructor(cells, parent, step) {
    this.cells = cells;
    this.parent = parent;
    this.step = step;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /**
   * @param {string} game
   * @param {Step} step a legal move
   * @returns {Position} the one that it leads to, added if it is new
   */
  after(game, step) {
    const known = this.child(step.move);
    if (known) return known;
    const child = new Position(afterMove(game, this.cells, step.move, step.seat), this, step);
    this.children.push(child);
    return child;
  }

  /**
   * @param {string} move
   * @returns {Position | undefined}
   */
  child(move) {
    return this.children.find(({ step }) => step?.move === move);
  }

  /** @returns {Position | undefined} the next in its line. A match's own line ends where the match did. */
  get next() {
    const [first] = this.children;
    return this.wasPlayed && !first?.wasPlayed ? undefined : first;
  }

  /** @returns {Position[]} from the start to here */
  path() {
    const path = [];
    for (let at = /** @type {Position | undefined} */ (this); at; at = at.parent) path.push(at);
    return path.reverse();
  }

  /** @returns {Position[]} from the start, through here, to the end of its line */
  line() {
    const line = this.path();
    for (let at = this.next; at; at = at.next) line.push(at);
    return line;
  }

  /** @returns {string[]} the moves that lead here */
  moves() {
    return this.path().flatMap(({ step }) => step?.move ?? []);
  }

  /** @returns {Position[]} the end of every line from here, the main one first */
  leaves() {
    const leaves = [];
    for (const waiting = /** @type {Position[]} */ ([this]); waiting.length > 0;) {
      const at = /** @type {Position} */ (waiting.pop());
      if (at.children.length === 0) leaves.push(at);
      waiting.push(...[...at.children].reverse());
    }
    return leaves;
  }
}
