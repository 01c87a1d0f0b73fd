// One match, kept up to date from the socket, with the viewer's move until the server has confirmed it.

import { boardOf } from "./boards.js";
import { BoardhallError, hasCode } from "./errors.js";
import { isEvent, matchAfter } from "./match-events.js";
import { within } from "./signals.js";

/** @import {Http} from "./http.js" */
/** @import {Socket} from "./socket.js" */
/** @import {ChatMessage, ClaimKind, Frame, Match, OfferKind} from "./types.js" */

/** @typedef {{move: string, seat: number, ply: number, position: string}} PendingMove */
/** @typedef {(before: Match, frame: Frame | null) => void} Listener `frame` is null for a local change */

/**
 * @typedef {object} Surroundings
 * @property {Socket} socket
 * @property {Http} http
 * @property {string | null} playerId the viewer's
 * @property {AbortSignal} [signal] closes the match
 * @property {(error: unknown) => void} [onMoveRefused] is told why, when `play` gives false after a refusal
 */

const RESEND_MS = 1000;
const LONGEST_REAL_TIME_MS = 3 * 3_600_000;

export class LiveMatch {
  /** @type {PendingMove | null} sent, but not yet confirmed */
  pending = null;
  /** The `performance.now()` time at which `state.clock` was received. */
  clockReceivedAt = performance.now();
  /** @type {{resolve: (isPlayed: boolean) => void, reject: (error: unknown) => void} | null} */
  #outcome = null;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  #surroundings;
  #closing;
  /** @type {unknown} */
  #closedBy = new DOMException("the match is no longer followed", "AbortError");
  #awaitsSnapshot = false;
  /** Counts the times that the viewer may have something new to answer. */
  #prompts = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resend;

  /**
   * Use `Boardhall.watch` to get one. Its maker passes each later frame to `receive`.
   * @param {Frame} snapshot
   * @param {Surroundings} surroundings
   */
  constructor(snapshot, surroundings) {
    this.#surroundings = surroundings;
    this.#closing = within(surroundings.signal);
    /** Aborts once the match is no longer followed. */
    this.signal = this.#closing.signal;
    this.signal.addEventListener("abort", () => {
      clearTimeout(this.#resend);
      surroundings.socket.setUrgent(this, false);
      this.#settle()?.reject(this.#closedBy);
    });
    /** @type {Match} Each change replaces it with a new object. */
    this.state = snapshot.match;
    /** @type {ChatMessage[]} the latest messages that the viewer may read */
    this.messages = snapshot.chat;
    /** @type {number} */
    this.spectators = snapshot.spectators;
    this.#updateUrgency();
  }

  /** @returns {string} */
  get id() {
    return this.state.id;
  }

  /** @returns {number | null} the viewer's seat */
  get seat() {
    return this.state.seats.find(({ player }) => player?.id === this.#surroundings.playerId)?.seat ?? null;
  }

  /** @returns {boolean} */
  get isOver() {
    return this.state.status === "completed" || this.state.status === "aborted";
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.seat !== null && this.state.status === "in_progress" && !this.state.seats[this.seat]?.out;
  }

  /** @returns {boolean} */
  get mayMove() {
    return this.isPlaying && this.state.turn === this.seat && !this.pending;
  }

  /**
   * @param {number} seat
   * @returns {number | null} its time left at this moment, or null in an untimed match
   */
  remainingMs(seat) {
    const { clock } = this.state;
    const elapsed = clock?.running === seat ? performance.now() - this.clockReceivedAt : 0;
    return clock && Math.max(0, (clock.remaining_ms?.[seat] ?? 0) - elapsed);
  }

  /**
   * @param {Listener} listener
   * @returns {() => void} stops it
   */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Yields the match each time that it is the viewer's turn, until it is over.
   * @returns {AsyncGenerator<Match, void>}
   */
  async *turns() {
    for (let answered = -1; ;) {
      await this.#until(() => this.isOver || (this.mayMove && !this.#awaitsSnapshot && this.#prompts !== answered));
      if (this.isOver) return;
      answered = this.#prompts;
      yield this.state;
    }
  }

  /** @returns {Promise<Match>} the match, once it is over */
  async finished() {
    await this.#until(() => this.isOver);
    return this.state;
  }

  /**
   * Plays a move, and sends it again after any lost connection. An illegal move is an error.
   * @param {string} move
   * @param {number} [ply] the `ply` of the position that it was chosen for; the present one by default
   * @returns {Promise<boolean>} true once it is stored; false if the match has moved on without it
   */
  async play(move, ply = this.state.ply) {
    if (this.signal.aborted) throw this.#closedBy;
    if (this.seat === null) throw new BoardhallError("forbidden", "you have no seat in this match");
    if (!this.mayMove || ply !== this.state.ply) return false;
    this.pending = { move, seat: this.seat, ply, position: this.state.position };
    return new Promise((resolve, reject) => {
      this.#outcome = { resolve, reject };
      this.#send();
      this.notify(this.state, null);
    });
  }

  /**
   * @param {string} text
   * @returns {Promise<ChatMessage>}
   */
  say(text) {
    return this.#surroundings.http.call("POST", `/matches/${this.id}/chat`, { body: { text } });
  }

  /** @returns {Promise<Match>} */
  resign() {
    return this.#command("POST", "resign");
  }

  /** @returns {Promise<Match>} */
  abort() {
    return this.#command("POST", "abort");
  }

  /**
   * Offers, or accepts.
   * @param {OfferKind} kind
   * @returns {Promise<Match>}
   */
  offer(kind) {
    return this.#command("POST", `offers/${kind}`);
  }

  /**
   * Declines, or withdraws.
   * @param {OfferKind} kind
   * @returns {Promise<Match>}
   */
  decline(kind) {
    return this.#command("DELETE", `offers/${kind}`);
  }

  /**
   * @param {ClaimKind} kind
   * @returns {Promise<Match>}
   */
  claim(kind) {
    return this.#command("POST", `claims/${kind}`);
  }

  /**
   * Stops following the match. It does not resign.
   * @param {unknown} [error] what anything that waits for the match fails with
   * @returns {void}
   */
  close(error = this.#closedBy) {
    this.#closedBy = error;
    this.#closing.abort();
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  receive(frame) {
    const [before, wasOver, seatBefore] = [this.state, this.isOver, this.seat];
    if (frame.type === "presence") {
      this.spectators = frame.spectators;
      this.state = matchAfter(before, frame);
    } else if (frame.type === "chat") {
      const { n, channel, player, text, at } = frame;
      this.messages = [...this.messages, { n, channel, player, text, at }].slice(-100);
    } else if (frame.type === "chat_removed") {
      this.messages = this.messages.filter(({ channel, n }) => channel !== frame.channel || n !== frame.n);
    } else if (frame.type === "snapshot") {
      this.#awaitsSnapshot = false;
      [this.spectators, this.messages] = [frame.spectators, frame.chat];
      this.setState(frame.match);
      this.#send();
    } else if (isEvent(frame)) {
      if (this.#awaitsSnapshot || frame.seq <= before.seq) return;
      if (frame.seq > before.seq + 1) return this.#resync();
      this.setState(matchAfter(before, frame));
      // Only a snapshot has the board of a game that is not built in.
      if (frame.position && !boardOf(before.game, frame.position)) this.#resync();
      // These change which chat a player may read, and a start begins the limits on absence.
      else if (
        (this.seat !== null && this.isOver && !wasOver) ||
        this.seat !== seatBefore ||
        before.status === "waiting"
      )
        this.#surroundings.socket.resync(this.id);
    }
    this.notify(before, frame);
  }

  /**
   * @protected
   * @param {Match} state
   * @returns {void}
   */
  setState(state) {
    if (state.seq !== this.state.seq) this.#prompts++;
    this.state = state;
    this.clockReceivedAt = performance.now();
    this.#updateUrgency();
    const { pending } = this;
    if (pending && (state.ply !== pending.ply || state.position !== pending.position || state.turn !== pending.seat))
      this.#settle()?.resolve(state.moves[pending.ply]?.seat === pending.seat);
  }

  /**
   * @protected
   * @param {Match} before
   * @param {Frame | null} frame
   * @returns {void}
   */
  notify(before, frame) {
    for (const listener of [...this.#listeners]) if (!this.signal.aborted) listener(before, frame);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @returns {Promise<Match>}
   */
  #command(method, path) {
    return this.#surroundings.http.call(method, `/matches/${this.id}/${path}`);
  }

  /** @returns {{resolve: (isPlayed: boolean) => void, reject: (error: unknown) => void} | null} */
  #settle() {
    const outcome = this.#outcome;
    this.pending = this.#outcome = null;
    return outcome;
  }

  /**
   * @param {() => boolean} holds
   * @returns {Promise<void>}
   */
  async #until(holds) {
    while (!holds()) {
      if (this.signal.aborted) throw this.#closedBy;
      const waiting = within(this.signal);
      const stop = this.onChange(() => waiting.abort());
      await new Promise((resolve) => waiting.signal.addEventListener("abort", resolve));
      stop();
    }
  }

  /**
   * This is safe to repeat, since the server plays each `ply` once. The snapshot after a reconnect repeats it.
   * @returns {Promise<void>}
   */
  async #send() {
    clearTimeout(this.#resend);
    const { pending } = this;
    const { socket, onMoveRefused } = this.#surroundings;
    if (!pending || !socket.isReady) return;
    try {
      await socket.request({ type: "move", match_id: this.id, move: pending.move, ply: pending.ply });
    } catch (error) {
      if (this.pending !== pending || hasCode(error, "offline")) return;
      if (hasCode(error, "unavailable", "rate_limited")) {
        this.#resend = setTimeout(() => this.#send(), RESEND_MS);
        return;
      }
      this.#prompts++;
      if (hasCode(error, "stale_move", "not_your_turn", "not_in_progress")) {
        this.#resync();
        onMoveRefused?.(error);
        this.#settle()?.resolve(false);
      } else this.#settle()?.reject(error);
      this.notify(this.state, null);
    }
  }

  /** @returns {void} */
  #updateUrgency() {
    const isRealTime = (this.state.clock?.initial_ms ?? Infinity) <= LONGEST_REAL_TIME_MS;
    this.#surroundings.socket.setUrgent(this, this.isPlaying && isRealTime && !this.signal.aborted);
  }

  /** @returns {void} */ #resync() {
    this.#awaitsSnapshot = true;
    this.#surroundings.socket.resync(this.id);
  }
}
