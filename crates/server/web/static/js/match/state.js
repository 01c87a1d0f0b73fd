// Tracks one match from the server's frames, along with the viewer's unconfirmed move.

import { hasCode } from "../lib/errors.js";
import { messageOf, toast, toastError } from "../lib/feedback.js";
import { isEvent, matchAfter } from "../lib/match-events.js";
import { isOver, ownSeat } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** @import {Frame} from "../lib/socket.js" */
/** @import {Match} from "../lib/types.js" */

/** @typedef {{move: string, seat: number, ply: number, position: string}} PendingMove */
/** @typedef {(before: Match, frame: Frame | null) => void} Listener `frame` is null for a local change */

const RESEND_MS = 1000;

export class MatchState {
  /** @type {PendingMove | null} shown, but not yet confirmed */
  pending = null;
  /** @type {string | null} the kind of offer that the viewer is withdrawing or declining */
  declining = null;
  /** @type {string | null} a move on a board of small cells, which the viewer has yet to confirm */
  proposed = null;
  /** @type {number | null} how many moves the board shows; null follows the game */
  viewedPly = null;
  /** @type {(number | null)[]} by seat, the `performance.now()` time from which it counts as away */
  awayAt = [];
  /** @type {Set<string>} the commands that are waiting for their answers */
  #inFlight = new Set();
  /** The `performance.now()` time at which `match.clock` was received. */
  clockReceivedAt = performance.now();
  /** @type {Listener[]} */
  #listeners = [];
  #awaitsSnapshot = false;
  #resend = 0;

  /**
   * @param {Frame} snapshot
   * @param {AbortSignal} signal
   */
  constructor(snapshot, signal) {
    /** @type {Match} */
    this.match = snapshot.match;
    /** @type {number} */
    this.spectators = snapshot.spectators;
    this.signal = signal;
    this.#noteAbsences(snapshot);
  }

  /** @returns {number | null} the viewer's seat */
  get seat() {
    return ownSeat(this.match);
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.seat !== null && this.match.status === "in_progress" && !this.match.seats[this.seat]?.out;
  }

  /** @returns {boolean} */
  get mayMove() {
    return this.isPlaying && this.match.turn === this.seat && !this.pending;
  }

  /**
   * @param {Listener} listener
   * @returns {void}
   */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  receive(frame) {
    const before = this.match;
    this.#noteAbsences(frame);
    if (frame.type === "presence") {
      this.spectators = frame.spectators;
      this.match = matchAfter(before, frame);
    } else if (frame.type === "snapshot") {
      this.#awaitsSnapshot = false;
      this.spectators = frame.spectators;
      this.#setMatch(frame.match);
      this.#send();
    } else if (isEvent(frame)) {
      if (this.#awaitsSnapshot || frame.seq <= before.seq) return;
      if (frame.seq > before.seq + 1) return this.#resync();
      this.#setMatch(matchAfter(before, frame));
      // These change which chat a player may read, and a start begins the limits on absence.
      const hasEnded = isOver(this.match) && !isOver(before);
      if ((this.seat !== null && hasEnded) || this.seat !== ownSeat(before) || before.status === "waiting")
        socket.resync(before.id);
    }
    this.#notify(before, frame);
  }

  /**
   * @param {string} move
   * @returns {void}
   */
  play(move) {
    if (!this.mayMove || this.seat === null) return;
    this.proposed = null;
    this.pending = { move, seat: this.seat, ply: this.match.ply, position: this.match.position };
    this.#send();
    this.#notify(this.match, null);
  }

  /**
   * @param {string | null} move
   * @returns {void}
   */
  propose(move) {
    this.proposed = move;
    this.#notify(this.match, null);
  }

  /**
   * @param {number} ply
   * @returns {void}
   */
  view(ply) {
    this.viewedPly = ply < this.match.ply ? ply : null;
    this.#notify(this.match, null);
  }

  /**
   * Sends any command other than a move, and shows an error as a toast.
   * @param {string} type
   * @param {string} [kind]
   * @returns {Promise<void>}
   */
  async command(type, kind) {
    const name = `${type} ${kind}`;
    if (this.#inFlight.has(name)) return;
    this.#inFlight.add(name);
    if (type === "decline") this.declining = kind ?? null;
    await socket.request({ type, kind, match_id: this.match.id }).catch((error) => {
      toastError(error);
      // An opponent who plays without a socket may have been seen since.
      if (kind === "win") socket.resync(this.match.id);
    });
    if (type === "decline") this.declining = null;
    this.#inFlight.delete(name);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #noteAbsences({ type, seat, away_in_ms }) {
    const now = performance.now();
    if (away_in_ms) this.awayAt = away_in_ms.map((/** @type {number | null} */ ms) => (ms === null ? null : now + ms));
    else if (type === "played" && this.awayAt[seat]) this.awayAt[seat] = now + session.server.limits.away_ms;
  }

  /**
   * @param {Match} match
   * @returns {void}
   */
  #setMatch(match) {
    const before = this.match;
    this.match = match;
    if (match.position !== before.position || match.turn !== before.turn) this.proposed = null;
    this.clockReceivedAt = performance.now();
    const { pending } = this;
    if (pending && (match.ply !== pending.ply || match.position !== pending.position || match.turn !== pending.seat))
      this.pending = null;
    // A player whose clock has started needs to see the real position.
    if (match.ply < before.ply || (match.ply > before.ply && this.mayMove)) this.viewedPly = null;
  }

  /**
   * This is safe to repeat, since the server plays each `ply` once. The snapshot after a reconnect repeats it.
   * @returns {Promise<void>}
   */
  async #send() {
    clearTimeout(this.#resend);
    const { pending } = this;
    if (!pending || !socket.isReady || this.signal.aborted) return;
    try {
      await socket.request({ type: "move", match_id: this.match.id, move: pending.move, ply: pending.ply });
    } catch (error) {
      if (this.pending !== pending || hasCode(error, "offline")) return;
      if (hasCode(error, "unavailable", "rate_limited")) {
        this.#resend = setTimeout(() => this.#send(), RESEND_MS);
        return;
      }
      this.pending = null;
      toast(`Your move was not played. ${messageOf(error)}.`);
      this.#notify(this.match, null);
      if (hasCode(error, "stale_move", "not_your_turn", "not_in_progress")) this.#resync();
    }
  }

  /** @returns {void} */
  #resync() {
    this.#awaitsSnapshot = true;
    socket.resync(this.match.id);
  }

  /**
   * @param {Match} before
   * @param {Frame | null} frame
   * @returns {void}
   */
  #notify(before, frame) {
    for (const listener of this.#listeners) if (!this.signal.aborted) listener(before, frame);
  }
}
