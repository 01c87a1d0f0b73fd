// The page's one WebSocket. It reconnects by itself, signs in, and watches its matches again.

import { ApiError, hasCode } from "./api.js";
import { session } from "./session.js";

/** @typedef {{type: string} & Record<string, any>} Frame */

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
/** A dead connection is noticed after two of these, since browsers hide the protocol's pings. */
const PING_EVERY_MS = 8000;
const REVOKED = 1008;

class Socket {
  /** Open, and signed in if there is a player. */
  isReady = false;
  /** @type {WebSocket | null} */
  #wire = null;
  #events = new EventTarget();
  /** @type {Map<number, {resolve: () => void, reject: (error: ApiError) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #isSilent = false;
  #retry = 0;

  /** @returns {void} */
  start() {
    this.#connect();
    session.addEventListener("change", () => this.#connect());
    setInterval(() => this.#checkPulse(), PING_EVERY_MS);
    const hurry = () => void (this.#wire ?? this.#connect());
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  /**
   * Hears every frame of a type, or the socket's own `ready` and `lost`, until `signal` aborts.
   * @param {string} type
   * @param {(frame: Frame) => void} listener
   * @param {AbortSignal} [signal]
   * @returns {void}
   */
  on(type, listener, signal) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent<Frame>} */ (event).detail), {
      signal,
    });
  }

  /**
   * Settles with the frame's answer. It fails with `offline` if there is none, and the outcome is then unknown.
   * @param {Frame} frame
   * @returns {Promise<void>}
   */
  ask(frame) {
    return new Promise((resolve, reject) => {
      if (this.#wire?.readyState !== WebSocket.OPEN) return reject(ApiError.offline());
      this.#unanswered.set(++this.#lastId, { resolve, reject });
      this.#wire.send(JSON.stringify({ ...frame, id: this.#lastId }));
    });
  }

  /**
   * Hears a match's frames, beginning with a snapshot, and with another after each break.
   * @param {string} matchId
   * @param {{onFrame: (frame: Frame) => void, onError: (error: unknown) => void, signal: AbortSignal}} watcher
   * @returns {void}
   */
  watch(matchId, { onFrame, onError, signal }) {
    /** @returns {void} */
    const begin = () => {
      if (signal.aborted || !this.isReady) return;
      this.ask({ type: "watch", match_id: matchId }).catch((error) => {
        if (hasCode(error, "unavailable", "rate_limited")) setTimeout(begin, 1000);
        else if (!hasCode(error, "offline") && !signal.aborted) onError(error);
      });
    };
    this.on(`match ${matchId.toLowerCase()}`, onFrame, signal);
    this.on("ready", begin, signal);
    signal.addEventListener("abort", () => void this.ask({ type: "unwatch", match_id: matchId }).catch(() => {}));
    begin();
  }

  /** @returns {void} */
  #connect() {
    this.#hangUp();
    if (!session.mayLook) return;
    const wire = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1/ws`);
    wire.onopen = () => this.#greet(wire);
    wire.onmessage = (message) => this.#receive(JSON.parse(message.data));
    wire.onclose = ({ code }) => {
      if (code === REVOKED) session.refresh().catch(() => {});
      this.#lose();
    };
    this.#wire = wire;
  }

  /**
   * @param {WebSocket} wire
   * @returns {Promise<void>}
   */
  async #greet(wire) {
    try {
      if (session.token) await this.ask({ type: "auth", token: session.token });
    } catch (error) {
      if (hasCode(error, "unauthorized", "forbidden")) session.forget();
      else if (wire === this.#wire) this.#lose(hasCode(error, "not_allowed"));
      return;
    }
    this.isReady = true;
    this.#failures = 0;
    this.#emit("ready", { type: "ready" });
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(frame) {
    this.#isSilent = false;
    const asker = this.#unanswered.get(frame.id);
    this.#unanswered.delete(frame.id);
    if (frame.type === "ok") asker?.resolve();
    else if (frame.type === "error") asker?.reject(new ApiError(frame.code, frame.detail));
    else for (const type of [frame.type, `match ${frame.match_id}`]) this.#emit(type, frame);
  }

  /** @returns {void} */
  #checkPulse() {
    if (!this.#wire) return;
    if (this.#isSilent) return this.#lose();
    this.#isSilent = true;
    this.ask({ type: "ping" }).catch(() => {});
  }

  /**
   * @param {boolean} [isOneTooMany] the player has as many sockets as the server allows
   * @returns {void}
   */
  #lose(isOneTooMany = false) {
    this.#hangUp();
    // Jitter keeps a room full of browsers from returning at the same instant.
    const ceiling = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#connect(), (ceiling * (1 + Math.random())) / 2);
    this.#emit("lost", { type: "lost", isOneTooMany });
  }

  /** @returns {void} */
  #hangUp() {
    clearTimeout(this.#retry);
    const wire = this.#wire;
    if (wire) {
      wire.onmessage = wire.onclose = null;
      // Closing in mid-handshake is logged as an error.
      wire.onopen = () => wire.close();
      if (wire.readyState === WebSocket.OPEN) wire.close();
    }
    this.#wire = null;
    this.isReady = this.#isSilent = false;
    for (const { reject } of this.#unanswered.values()) reject(ApiError.offline());
    this.#unanswered.clear();
  }

  /**
   * @param {string} type
   * @param {Frame} frame
   * @returns {void}
   */
  #emit(type, frame) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail: frame }));
  }
}

export const socket = new Socket();
