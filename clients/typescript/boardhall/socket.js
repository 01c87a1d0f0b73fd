// One WebSocket. After a disconnect, it reconnects, signs in and watches its matches again.

import { BoardhallError, hasCode } from "./errors.js";

/** @import {TokenSource} from "./tokens.js" */
/** @import {Frame} from "./types.js" */

/**
 * @typedef {object} Watcher
 * @property {(frame: Frame) => void} onFrame
 * @property {(error: unknown) => void} onError
 * @property {AbortSignal} signal
 * @property {boolean} [isPassive] it follows the match from elsewhere, and so is not at the board
 */

const FIRST_RETRY_MS = 400;
const MAX_RETRY_MS = 8000;
/** A clock waits only so long for its player, so a client with a game on tries again sooner. */
const MAX_URGENT_RETRY_MS = 800;
/** Browsers hide the protocol's pings, so the client sends its own after this long with no frame. */
const QUIET_MS = 8000;
const URGENT_QUIET_MS = 1000;
/** A ping that is unanswered for this long is reported, and after the second figure the socket is given up. */
const STALLED_MS = 1500;
const DEAD_MS = 6000;
const OPEN = 1;
const REVOKED = 1008;
const FIELDS = "notation,captured,position,legal_moves,in_check";

export class Socket {
  /** The class to connect with. */
  static WebSocket = globalThis.WebSocket;

  /** True from `open` until `close`, connected or not. */
  isStarted = false;
  /** True when the socket is open, and signed in if there is a player. */
  isReady = false;
  /** True when the socket is ready, and has not gone silent. */
  isLive = false;
  /** @type {Set<object>} */
  #urgentFor = new Set();
  /** @type {Map<string, Set<Watcher>>} by match */
  #watchers = new Map();

  /** @type {WebSocket | null} */
  #ws = null;

  /** @type {Set<{type: string, listener: (frame: Frame) => void}>} */
  #listeners = new Set();
  /** @type {Map<number, {resolve: () => void, reject: (error: BoardhallError) => void}>} */
  #pendingRequests = new Map();
  #lastId = 0;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #heartbeat;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #url;
  #tokens;

  /**
   * @param {string} url the server's
   * @param {TokenSource} tokens
   */
  constructor(url, tokens) {
    this.#url = `${url.replace(/^http/, "ws")}/api/v1/ws?lean=true&fields=${FIELDS}`;
    this.#tokens = tokens;
  }

  /** @returns {void} */
  open() {
    if (!this.isStarted) this.reconnect();
  }

  /** @returns {void} */
  close() {
    this.isStarted = false;
    this.#disconnect();
  }

  /**
   * Tests the connection, or tries for one, now rather than when its timer says.
   * @returns {void}
   */
  check() {
    if (this.#ws) this.#ping();
    else if (this.isStarted) this.reconnect();
  }

  /**
   * While its player is in a game, a client notices a lost connection sooner, and tries again sooner.
   * @param {object} reason such as the match
   * @param {boolean} isUrgent
   * @returns {void}
   */
  setUrgent(reason, isUrgent) {
    const wasUrgent = this.#isUrgent;
    this.#urgentFor[isUrgent ? "add" : "delete"](reason);
    if (this.#isUrgent && !wasUrgent) this.#ping();
  }

  /** @returns {boolean} */
  get #isUrgent() {
    return this.#urgentFor.size > 0;
  }

  /**
   * Subscribes to a frame type until `signal` aborts. The socket's own types are `ready`, `disconnected`, `liveness`,
   * `revoked` (the server has closed it over its token) and `unauthorized` (it cannot sign in).
   * @param {string} type
   * @param {(frame: Frame) => void} listener
   * @param {AbortSignal} [signal]
   * @returns {void}
   */
  on(type, listener, signal) {
    if (signal?.aborted) return;
    const entry = { type, listener };
    this.#listeners.add(entry);
    signal?.addEventListener("abort", () => this.#listeners.delete(entry));
  }

  /**
   * Sends a frame and waits for its reply. If it rejects with `offline`, the outcome is unknown.
   * @param {Frame} frame
   * @returns {Promise<void>}
   */
  request(frame) {
    return new Promise((resolve, reject) => {
      if (this.#ws?.readyState !== OPEN) return reject(BoardhallError.offline());
      this.#pendingRequests.set(++this.#lastId, { resolve, reject });
      this.#ws.send(JSON.stringify({ ...frame, id: this.#lastId }));
    });
  }

  /**
   * Subscribes to a match's frames. A snapshot comes first, and again after each reconnect.
   * @param {string} matchId
   * @param {Watcher} watcher
   * @returns {void}
   */
  watch(matchId, watcher) {
    if (watcher.signal.aborted) return;
    const id = matchId.toLowerCase();
    const watchers = this.#watchers.get(id) ?? new Set();
    this.#watchers.set(id, watchers.add(watcher));
    watcher.signal.addEventListener("abort", () => {
      watchers.delete(watcher);
      if (watchers.size > 0) return void (watcher.isPassive || this.resync(id));
      this.#watchers.delete(id);
      this.request({ type: "unwatch", match_id: id }).catch(() => {});
    });
    this.resync(id);
  }

  /**
   * Asks for a fresh snapshot of a match that is being watched.
   * @param {string} id
   * @returns {void}
   */
  resync(id) {
    const watchers = [...(this.#watchers.get(id) ?? [])];
    if (watchers.length === 0 || !this.isReady) return;
    this.request({ type: "watch", match_id: id, passive: watchers.every(({ isPassive }) => isPassive) }).catch(
      (error) => {
        if (hasCode(error, "unavailable", "rate_limited")) setTimeout(() => this.resync(id), 1000);
        else if (!hasCode(error, "offline"))
          watchers.forEach(({ signal, onError }) => signal.aborted || onError(error));
      },
    );
  }

  /**
   * Starts a new connection, as after a change of player.
   * @returns {void}
   */
  reconnect() {
    this.#disconnect();
    this.isStarted = true;
    const ws = new Socket.WebSocket(this.#url);
    // A close follows. In Node.js, an error that nothing listens for would end the program.
    ws.onerror = () => {};
    ws.onopen = () => this.#authenticate(ws);
    ws.onmessage = (message) => this.#receive(JSON.parse(message.data));
    ws.onclose = ({ code }) => {
      this.#reconnectLater();
      if (code === REVOKED) this.#emit("revoked", { type: "revoked" });
    };
    this.#ws = ws;
    // On a slow network, each try gets longer than the last.
    this.#heartbeat = setTimeout(() => this.#reconnectLater(), DEAD_MS + Math.min(this.#failures, 10) * 1000);
  }

  /**
   * @param {WebSocket} ws
   * @returns {Promise<void>}
   */
  async #authenticate(ws) {
    let token = null;
    try {
      token = await this.#tokens.get();
      if (ws !== this.#ws) return;
      if (token) await this.request({ type: "auth", token });
    } catch (error) {
      if (ws !== this.#ws) return;
      this.#reconnectLater(hasCode(error, "not_allowed") ? error : undefined);
      // If the function that gets tokens fails, it is called again at the next try.
      if (hasCode(error, "unauthorized", "forbidden") && !(await this.#tokens.renew(token).catch(() => true)))
        this.#emit("unauthorized", { type: "unauthorized", error });
      return;
    }
    this.isReady = true;
    this.#failures = 0;
    this.#noteLife();
    for (const id of this.#watchers.keys()) this.resync(id);
    this.#emit("ready", { type: "ready" });
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(frame) {
    if (this.isReady) this.#noteLife();
    const pending = this.#pendingRequests.get(frame.id);
    this.#pendingRequests.delete(frame.id);
    if (frame.type === "ok") pending?.resolve();
    else if (frame.type === "error") pending?.reject(new BoardhallError(frame.code, frame.detail));
    else {
      this.#emit(frame.type, frame);
      const watchers = [...(this.#watchers.get(frame.match_id) ?? [])];
      for (const { signal, onFrame } of watchers) if (!signal.aborted) onFrame(frame);
      if (frame.cause === "rematch" && watchers.some(({ isPassive }) => !isPassive))
        this.#undoCarryUnlessFollowed(frame);
    }
  }

  /**
   * The server moves a watch on to the rematch, but the client may have stayed with the old game.
   * @param {Frame} frame
   * @returns {void}
   */
  #undoCarryUnlessFollowed({ match_id, rematch_id }) {
    if (!this.#watchers.has(match_id)) return;
    this.resync(match_id);
    if (this.#watchers.has(rematch_id)) this.resync(rematch_id);
    else this.request({ type: "unwatch", match_id: rematch_id }).catch(() => {});
  }

  /** @returns {void} */
  #noteLife() {
    clearTimeout(this.#heartbeat);
    this.#heartbeat = setTimeout(() => this.#ping(), this.#isUrgent ? URGENT_QUIET_MS : QUIET_MS);
    this.#setLive(true);
  }

  /** @returns {void} */
  #ping() {
    if (!this.isLive) return;
    clearTimeout(this.#heartbeat);
    this.request({ type: "ping" }).catch(() => {});
    this.#heartbeat = setTimeout(() => {
      this.#setLive(false);
      this.#heartbeat = setTimeout(() => this.#reconnectLater(), DEAD_MS - STALLED_MS);
    }, STALLED_MS);
  }

  /**
   * @param {boolean} isLive
   * @returns {void}
   */
  #setLive(isLive) {
    if (isLive === this.isLive) return;
    this.isLive = isLive;
    this.#emit("liveness", { type: "liveness" });
  }

  /**
   * @param {unknown} [refusal] says that the player has as many sockets as the server allows
   * @returns {void}
   */
  #reconnectLater(refusal) {
    this.#disconnect();
    // Jitter keeps many clients from reconnecting at the same instant.
    const ceiling = Math.min(
      FIRST_RETRY_MS * 2 ** this.#failures++,
      this.#isUrgent ? MAX_URGENT_RETRY_MS : MAX_RETRY_MS,
    );
    this.#retry = setTimeout(() => this.reconnect(), (ceiling * (1 + Math.random())) / 2);
    this.#emit("disconnected", { type: "disconnected", refusal });
  }

  /** @returns {void} */
  #disconnect() {
    clearTimeout(this.#retry);
    clearTimeout(this.#heartbeat);
    const ws = this.#ws;
    if (ws) {
      ws.onmessage = ws.onclose = null;
      // Closing in mid-handshake is logged as an error.
      ws.onopen = () => ws.close();
      if (ws.readyState === OPEN) ws.close();
    }
    this.#ws = null;
    this.isReady = false;
    this.#setLive(false);
    for (const { reject } of this.#pendingRequests.values()) reject(BoardhallError.offline());
    this.#pendingRequests.clear();
  }

  /**
   * @param {string} type
   * @param {Frame} frame
   * @returns {void}
   */
  #emit(type, frame) {
    for (const entry of [...this.#listeners])
      if (entry.type === type && this.#listeners.has(entry)) entry.listener(frame);
  }
}
