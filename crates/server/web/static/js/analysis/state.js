// Holds an analysis board's tree, the position that is shown, and the match's review.

import { post } from "../lib/api.js";
import { nameOf } from "../lib/format.js";
import { analysisLink } from "./link.js";
import { Position } from "./tree.js";

/** @import {Analysis, Match, Review} from "../lib/types.js" */
/** @import {Step} from "./tree.js" */

/** Each line is one request when a link is opened. */
export const MAX_LINES = 100;
/** Someone who is holding a key down needs nothing but the pieces. */
const SETTLE_MS = 60;
const RETRY_MS = 8000;

export class AnalysisState extends EventTarget {
  flipped = false;
  /** @type {Review | null} */
  review = null;
  /** What the review is waiting for, in words. */
  reviewStatus = "";
  /** @type {Position | null} a marked move that is being tried again; the engine's answers are hidden meanwhile */
  retrying = null;
  /** @type {unknown} why the shown position's legal moves are not known */
  error = null;
  /** Grows whenever the list of moves must be drawn again. */
  revision = 0;
  #factsTimer = 0;
  #shownAt = -Infinity;

  /**
   * @param {{game: string, sides: string[], start: Analysis, match: Match | null}} subject
   * @param {AbortSignal} signal
   */
  constructor({ game, sides, start, match }, signal) {
    super();
    this.game = game;
    this.sides = sides;
    this.start = start;
    this.match = match;
    this.signal = signal;
    /** @type {Position} */
    this.root = Object.assign(new Position(start.board), { facts: start, wasPlayed: match !== null });
    this.current = this.root;
  }

  /**
   * @param {() => void} listener called now, and after every change
   * @returns {void}
   */
  watch(listener) {
    this.addEventListener("change", listener, { signal: this.signal });
    listener();
  }

  /** @returns {void} */
  notify() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {number} seat
   * @returns {string}
   */
  sideName(seat) {
    return nameOf(this.sides[seat] ?? `Seat ${seat + 1}`);
  }

  /**
   * @param {Position} from
   * @param {Step[]} steps
   * @returns {Position} where they end
   */
  addLine(from, steps) {
    this.revision++;
    return steps.reduce((at, step) => at.after(this.game, step), from);
  }

  /**
   * @param {Position} position
   * @returns {void}
   */
  goTo(position) {
    const start = this.retrying?.parent;
    if (position !== start && (position.parent !== start || position.wasPlayed)) this.retrying = null;
    this.#show(position);
  }

  /**
   * Plays moves from a position, and shows the first of them.
   * @param {Position} from
   * @param {Step[]} steps
   * @returns {void}
   */
  explore(from, steps) {
    const isNewLine = from.children.length > 0 && !from.child(steps[0]?.move ?? "");
    if (isNewLine && this.root.leaves().length >= MAX_LINES)
      throw new Error(`A board holds ${MAX_LINES} lines. Delete one to make room.`);
    if (from !== this.retrying?.parent) this.retrying = null;
    this.#show(this.addLine(from, steps).path()[from.ply + 1] ?? from);
  }

  /**
   * Removes the shown move, and all that follows it.
   * @returns {void}
   */
  deleteCurrent() {
    const { parent } = this.current;
    if (!parent) return;
    parent.children = parent.children.filter((child) => child !== this.current);
    this.revision++;
    this.goTo(parent);
  }

  /**
   * @param {Review} review
   * @returns {void}
   */
  setReview(review) {
    [this.review, this.reviewStatus] = [review, ""];
    for (const [ply, position] of this.root.line().entries()) {
      const [reviewed, next] = [review.moves[ply - 1], review.moves[ply]];
      const score = reviewed ?? review.start;
      position.reviewed = reviewed;
      if (score && next)
        position.evaluation = { ...score, best: next.best, line: next.line, line_notation: next.line_notation };
    }
    this.revision++;
    this.notify();
  }

  /**
   * @param {"analysis" | "evaluation"} question
   * @param {Position} position
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  ask(question, position, signal = this.signal) {
    return post(
      `/games/${this.game}/${question}`,
      { options: this.start.options, moves: position.moves() },
      { signal, retryForMs: RETRY_MS },
    );
  }

  /** @returns {string} the address of the board as it stands */
  link() {
    const lines = this.root.leaves().map((leaf) => leaf.path());
    const index = lines.findIndex((line) => line[this.current.ply] === this.current);
    const moves = lines.map((line) => line.flatMap(({ step }) => step?.move ?? []));
    return analysisLink(
      this.match ? { match: this.match.id } : { game: this.game, options: this.start.options },
      {
        lines: moves,
        at: [index, this.current.ply],
        retry: this.retrying?.ply,
        flipped: this.game === "chess" ? this.flipped : null,
      },
      this.match?.moves.map(({ move }) => move),
    );
  }

  /** @param {Position} position */
  #show(position) {
    const isHurrying = performance.now() < this.#shownAt + SETTLE_MS;
    [this.current, this.error, this.#shownAt] = [position, null, performance.now()];
    clearTimeout(this.#factsTimer);
    if (!position.facts) this.#factsTimer = setTimeout(() => this.#loadFacts(position), isHurrying ? SETTLE_MS : 0);
    this.notify();
  }

  /** @param {Position} position */
  async #loadFacts(position) {
    try {
      const facts = /** @type {Analysis} */ (await this.ask("analysis", position));
      const step = facts.moves.at(-1);
      // A move that was made on the board has had no notation until now.
      if (step?.notation !== position.step?.notation) this.revision++;
      // Its moves are the tree's, and would be kept once more for every position.
      Object.assign(position, { facts: { ...facts, moves: [] }, cells: facts.board, step });
    } catch (error) {
      if (position === this.current) this.error = error;
    }
    this.notify();
  }
}
