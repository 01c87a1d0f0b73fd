// Tracks one match from the server's frames, along with the viewer's unconfirmed move.

import { hasCode } from "../lib/api.js";
import { messageOf, toast, toastError } from "../lib/feedback.js";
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
  }

  /** @returns {number | null} the viewer's seat */
  get seat() {
    return seatIn(this.match);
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
    if (frame.type === "presence") {
      this.spectators = frame.spectators;
      this.match = {
        ...before,
        seats: before.seats.map((seat) => ({ ...seat, connected: frame.connected[seat.seat] })),
      };
    } else if (frame.type === "snapshot") {
      this.#awaitsSnapshot = false;
      this.spectators = frame.spectators;
      this.#setMatch(frame.match);
      this.#send();
    } else if (frame.type === "moved" || frame.type === "updated") {
      if (this.#awaitsSnapshot || frame.seq <= before.seq) return;
      if (frame.seq > before.seq + 1) return this.#resync();
      this.#setMatch(frame.match ?? afterMoved(before, frame));
      // Joining or finishing changes which chat a player may read.
      const hasEnded = isOver(this.match) && !isOver(before);
      if (this.seat !== null && (hasEnded || seatIn(before) === null)) this.#requestSnapshot();
    }
    this.#notify(before, frame);
  }

  /**
   * @param {string} move
   * @returns {void}
   */
  play(move) {
    if (!this.mayMove || this.seat === null) return;
    this.pending = { move, seat: this.seat, ply: this.match.ply, position: this.match.position };
    this.#send();
    this.#notify(this.match, null);
  }

  /**
   * Sends any command other than a move, and shows an error as a toast.
   * @param {string} type
   * @param {string} [kind]
   * @returns {Promise<void>}
   */
  async command(type, kind) {
    if (type === "decline") this.declining = kind ?? null;
    await socket.request({ type, kind, match_id: this.match.id }).catch(toastError);
    if (type === "decline") this.declining = null;
  }

  /**
   * @param {Match} match
   * @returns {void}
   */
  #setMatch(match) {
    this.match = match;
    this.clockReceivedAt = performance.now();
    const { pending } = this;
    if (pending && (match.ply !== pending.ply || match.position !== pending.position || match.turn !== pending.seat))
      this.pending = null;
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
    this.#requestSnapshot();
  }

  /** @returns {void} */
  #requestSnapshot() {
    if (this.signal.aborted) return;
    socket.request({ type: "watch", match_id: this.match.id }).catch((error) => {
      if (hasCode(error, "unavailable", "rate_limited")) setTimeout(() => this.#requestSnapshot(), RESEND_MS);
      else if (!hasCode(error, "offline")) toastError(error);
    });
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

/**
 * @param {Match} match
 * @returns {boolean}
 */
export function isOver({ status }) {
  return status === "completed" || status === "aborted";
}

/**
 * @param {Match} match
 * @returns {number | null}
 */
function seatIn({ seats }) {
  return seats.find(({ player }) => player && player.id === session.player?.id)?.seat ?? null;
}

/**
 * @param {Match} match
 * @param {Frame} frame
 * @returns {Match}
 */
function afterMoved(match, frame) {
  const { seat, move, notation, captured, seq, ply, position, turn, legal_moves, in_check, clock, offers, result } =
    frame;
  const moves = [...match.moves, { seat, move, notation, captured }];
  const status = result ? "completed" : match.status;
  return { ...match, seq, ply, position, turn, legal_moves, in_check, clock, offers, result, moves, status };
}
