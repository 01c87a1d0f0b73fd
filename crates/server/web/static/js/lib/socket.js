// Manages the page's one WebSocket. After a disconnect, it reconnects, signs in and watches its matches again.

import { ApiError, hasCode } from "./api.js";
import { session } from "./session.js";

/** @typedef {{type: string} & Record<string, any>} Frame */

const FIRST_RETRY_MS = 400;
const MAX_RETRY_MS = 8000;
/** A clock waits only so long for its player, so a page with a game on tries again sooner. */
const MAX_URGENT_RETRY_MS = 800;
/** Browsers hide the protocol's pings, so the client sends its own, and detects a dead connection after two. */
const PING_EVERY_MS = 8000;
const REVOKED = 1008;

class Socket {
  /** True when the socket is open, and signed in if there is a player. */
  isReady = false;
  /** True while the page shows a game that its player is playing. */
  isUrgent = false;

  /** @type {WebSocket | null} */
  #ws = null;

  #events = new EventTarget();
  /** @type {Map<number, {resolve: () => void, reject: (error: ApiError) => void}>} */
  #pendingRequests = new Map();
  #lastId = 0;
  #failures = 0;
  #awaitsPong = false;
  #retry = 0;

  /** @returns {void} */
  start() {
    this.#connect();
    session.addEventListener("change", () => this.#connect());
    setInterval(() => this.#heartbeat(), PING_EVERY_MS);
    const reconnectNow = () => void (this.#ws ?? this.#connect());
    addEventListener("online", reconnectNow);
    document.addEventListener("visibilitychange", reconnectNow);
  }

  /**
   * Subscribes to a frame type, or to the socket's own `ready` and `disconnected` events, until `signal` aborts.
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
   * Sends a frame and waits for its reply. If it rejects with `offline`, the outcome is unknown.
   * @param {Frame} frame
   * @returns {Promise<void>}
   */
  request(frame) {
    return new Promise((resolve, reject) => {
      if (this.#ws?.readyState !== WebSocket.OPEN) return reject(ApiError.offline());
      this.#pendingRequests.set(++this.#lastId, { resolve, reject });
      this.#ws.send(JSON.stringify({ ...frame, id: this.#lastId }));
    });
  }

  /**
   * Subscribes to a match's frames. A snapshot comes first, and again after each reconnect.
   * @param {string} matchId
   * @param {{onFrame: (frame: Frame) => void, onError: (error: unknown) => void, signal: AbortSignal}} watcher
   * @returns {void}
   */
  watch(matchId, { onFrame, onError, signal }) {
    /** @returns {void} */
    const subscribe = () => {
      if (signal.aborted || !this.isReady) return;
      this.request({ type: "watch", match_id: matchId }).catch((error) => {
        if (hasCode(error, "unavailable", "rate_limited")) setTimeout(subscribe, 1000);
        else if (!hasCode(error, "offline") && !signal.aborted) onError(error);
      });
    };
    this.on(`match ${matchId.toLowerCase()}`, onFrame, signal);
    this.on("ready", subscribe, signal);
    signal.addEventListener("abort", () => void this.request({ type: "unwatch", match_id: matchId }).catch(() => {}));
    subscribe();
  }

  /** @returns {void} */
  #connect() {
    this.#disconnect();
    if (!session.canBrowse) return;
    const ws = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1/ws`);
    ws.onopen = () => this.#authenticate(ws);
    ws.onmessage = (message) => this.#receive(JSON.parse(message.data));
    ws.onclose = ({ code }) => {
      if (code === REVOKED) session.refresh().catch(() => {});
      this.#reconnectLater();
    };
    this.#ws = ws;
  }

  /**
   * @param {WebSocket} ws
   * @returns {Promise<void>}
   */
  async #authenticate(ws) {
    try {
      if (session.token) await this.request({ type: "auth", token: session.token });
    } catch (error) {
      if (hasCode(error, "unauthorized", "forbidden")) session.clear();
      else if (ws === this.#ws) this.#reconnectLater(hasCode(error, "not_allowed"));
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
    this.#awaitsPong = false;
    const pending = this.#pendingRequests.get(frame.id);
    this.#pendingRequests.delete(frame.id);
    if (frame.type === "ok") pending?.resolve();
    else if (frame.type === "error") pending?.reject(new ApiError(frame.code, frame.detail));
    else for (const type of [frame.type, `match ${frame.match_id}`]) this.#emit(type, frame);
  }

  /** @returns {void} */
  #heartbeat() {
    if (!this.#ws) return;
    if (this.#awaitsPong) return this.#reconnectLater();
    this.#awaitsPong = true;
    this.request({ type: "ping" }).catch(() => {});
  }

  /**
   * @param {boolean} [hasTooManySockets] the player has as many sockets as the server allows
   * @returns {void}
   */
  #reconnectLater(hasTooManySockets = false) {
    this.#disconnect();
    // Jitter keeps many browsers from reconnecting at the same instant.
    const ceiling = Math.min(
      FIRST_RETRY_MS * 2 ** this.#failures++,
      this.isUrgent ? MAX_URGENT_RETRY_MS : MAX_RETRY_MS,
    );
    this.#retry = setTimeout(() => this.#connect(), (ceiling * (1 + Math.random())) / 2);
    this.#emit("disconnected", { type: "disconnected", hasTooManySockets });
  }

  /** @returns {void} */
  #disconnect() {
    clearTimeout(this.#retry);
    const ws = this.#ws;
    if (ws) {
      ws.onmessage = ws.onclose = null;
      // Closing in mid-handshake is logged as an error.
      ws.onopen = () => ws.close();
      if (ws.readyState === WebSocket.OPEN) ws.close();
    }
    this.#ws = null;
    this.isReady = this.#awaitsPong = false;
    for (const { reject } of this.#pendingRequests.values()) reject(ApiError.offline());
    this.#pendingRequests.clear();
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
