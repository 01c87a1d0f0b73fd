// The client: one server, one token, and one socket for all its matches.

import { BoardhallError, hasCode, isTransient } from "./errors.js";
import { Http } from "./http.js";
import { LiveMatch } from "./live-match.js";
import { sleep, within } from "./signals.js";
import { Socket } from "./socket.js";
import { TokenSource } from "./tokens.js";

/** @import {EventPage, EventType, Frame, Item, ListPath, Match, Method, Path, Reply, RequestOptions, Schemas, Session, Token} from "./types.js" */

/**
 * @typedef {object} Settings
 * @property {Token} [token] a player's or the admin's, or a function that gets one and is called again when it expires
 * @property {number} [retryForMs] how long a failed request is repeated, where that is safe; 30,000 by default
 * @property {number} [timeoutMs] how long one try may take, beyond any `wait`; 15,000 by default
 */

/** @typedef {{signal?: AbortSignal}} Abortable */

const POLL_SECONDS = 30;

export class Boardhall {
  #tokens;
  #patienceMs;
  #open = new AbortController();
  /** @type {string | null | undefined} undefined until it is known */
  #playerId;

  /**
   * @param {string} url the server's, such as `http://127.0.0.1:8080`
   * @param {Settings} [settings]
   */
  constructor(url, { token, retryForMs = 30_000, timeoutMs = 15_000 } = {}) {
    const base = new URL(url).href.replace(/(\/api\/v1)?\/*$/, "");
    if (!/^https?:/.test(base)) throw new TypeError(`${url} does not start with http:// or https://`);
    this.#tokens = new TokenSource(token);
    this.#patienceMs = retryForMs + timeoutMs;
    /** Requests without types. */
    this.http = new Http(base, this.#tokens, { retryForMs, timeoutMs });
    /** Frames without types. It connects when it is first needed. */
    this.socket = new Socket(base, this.#tokens);
  }

  /** @returns {Token} */
  get token() {
    return this.#tokens.given;
  }

  /** @param {Token} token close any live match first, if it is another player's */
  set token(token) {
    if (token === this.token) return;
    this.#tokens.given = token;
    this.#playerId = undefined;
    if (this.socket.isStarted) this.socket.reconnect();
  }

  /**
   * Calls any route, such as `request("GET", "/matches/{id}", { path: { id } })`.
   * @template {Method} M
   * @template {Path<M>} P
   * @param {M} method
   * @param {P} path under /api/v1, as the API reference writes it
   * @param {RequestOptions<M, P>} [options]
   * @returns {Promise<Reply<M, P>>}
   */
  async request(method, path, options) {
    const call = this.#scoped(options?.signal);
    try {
      return await this.http.call(method, fillIn(path, options?.path), {
        .../** @type {object} */ (options),
        signal: call.signal,
      });
    } finally {
      call.abort();
    }
  }

  /**
   * Yields every item of a list, a page at a time.
   * @template {ListPath} P
   * @param {P} path
   * @param {RequestOptions<"GET", P>} [options]
   * @returns {AsyncGenerator<Item<P>, void>}
   */
  async *list(path, options) {
    for await (const { items } of this.http.pages(fillIn(path, options?.path), /** @type {object} */ (options))) {
      if (items.length === 0 && path === "/admin/events") return;
      yield* items;
    }
  }

  /**
   * Makes a player, and acts as them from now on.
   * @param {Schemas["SignUp"]} [body]
   * @returns {Promise<Session>}
   */
  async signUp(body = {}) {
    return this.#become(await this.request("POST", "/players", { body, token: null }));
  }

  /**
   * Signs in with a name and password, or an ID token, and acts as that player from now on.
   * @param {Schemas["SignIn"]} body
   * @returns {Promise<Session>}
   */
  async signIn(body) {
    return this.#become(await this.request("POST", "/sessions", { body, token: null }));
  }

  /**
   * @param {Schemas["NewMatch"]} body
   * @returns {Promise<LiveMatch>}
   */
  async createMatch(body) {
    return this.watch((await this.request("POST", "/matches", { body })).id);
  }

  /**
   * @param {string} id
   * @returns {Promise<LiveMatch>}
   */
  async joinMatch(id) {
    await this.request("POST", "/matches/{id}/join", { path: { id } });
    return this.watch(id);
  }

  /**
   * Waits in the queue for an opponent, through any restart of the server.
   * @param {Schemas["NewTicket"]} body
   * @param {Abortable} [options] aborting leaves the queue
   * @returns {Promise<LiveMatch>}
   */
  async findMatch(body, { signal } = {}) {
    const known = new Set((await this.#ownMatches(signal)).map(({ id }) => id));
    /** @param {Match} match */
    const isPaired = ({ id, status, organised, seats }) =>
      !known.has(id) && status === "in_progress" && !organised && !seats.some(({ creator }) => creator);
    for (;;) {
      let ticket;
      try {
        ticket = await this.request("POST", "/queue", { body, signal });
        while (ticket.status === "waiting")
          ticket = await this.request("GET", "/queue/{id}", {
            path: { id: ticket.id },
            query: { wait: POLL_SECONDS },
            signal,
          });
      } catch (error) {
        if (ticket && (signal?.aborted || !(error instanceof BoardhallError)))
          await this.http.call("DELETE", `/queue/${ticket.id}`, { retryForMs: 0 }).catch(() => {});
        if (!isTransient(error) && !(ticket && hasCode(error, "not_found"))) throw error;
        await sleep(500, signal);
        // The ticket or a reply is lost, but a pairing may have been made.
        const paired = (await this.#ownMatches(signal)).find(isPaired);
        if (paired) return this.watch(paired.id);
        continue;
      }
      if (ticket.match_id) return this.watch(ticket.match_id);
      throw new BoardhallError("not_allowed", "the ticket was cancelled");
    }
  }

  /**
   * Follows a match, as a player if the token has a seat in it.
   * @param {string} id
   * @param {Abortable} [options] aborting closes it
   * @returns {Promise<LiveMatch>}
   */
  async watch(id, { signal } = {}) {
    const { socket, http } = this;
    const watching = this.#scoped(signal);
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let deadline;
    try {
      const playerId = await this.#findPlayerId(watching.signal);
      watching.signal.throwIfAborted();
      return await new Promise((resolve, reject) => {
        /** @type {LiveMatch | undefined} */
        let match;
        /** @param {unknown} error */
        const onError = (error) => (match ? match.close(error) : reject(error));
        /** @param {Frame} frame */
        const onFrame = (frame) => {
          if (match || frame.type !== "snapshot") return match?.receive(frame);
          match = new LiveMatch(frame, { socket, http, playerId, signal: watching.signal });
          match.signal.addEventListener("abort", () => watching.abort());
          resolve(match);
        };
        watching.signal.addEventListener("abort", () => reject(watching.signal.reason));
        socket.on("unauthorized", ({ error }) => onError(error), watching.signal);
        socket.on("disconnected", ({ refusal }) => refusal && reject(refusal), watching.signal);
        if (Number.isFinite(this.#patienceMs))
          deadline = setTimeout(() => reject(BoardhallError.offline()), this.#patienceMs);
        socket.watch(id, { signal: watching.signal, onFrame, onError });
        socket.open();
      });
    } catch (error) {
      watching.abort();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  /**
   * Calls `listener` with each frame of this type, such as `invited` or `match_started`.
   * @param {string} type
   * @param {(frame: Frame) => void} listener
   * @param {Abortable} [options]
   * @returns {void}
   */
  on(type, listener, { signal } = {}) {
    this.socket.on(type, listener, this.#scoped(signal).signal);
    this.socket.open();
  }

  /**
   * Follows the event feed for ever, with the admin token. Store a page's `next_cursor` with what its events did.
   * @param {{cursor?: string, types?: EventType[]} & Abortable} [options]
   * @returns {AsyncGenerator<EventPage, void>}
   */
  async *events({ cursor, types, signal } = {}) {
    for (;;) {
      const query = { cursor, types: types?.join(), wait: POLL_SECONDS };
      const page = await this.request("GET", "/admin/events", { query, signal, retryForMs: Infinity });
      if (page.next_cursor !== cursor) yield page;
      cursor = page.next_cursor;
    }
  }

  /**
   * Ends every request and closes every match, so that a program can exit.
   * @returns {void}
   */
  close() {
    this.#open.abort();
    this.socket.close();
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {AbortController}
   */
  #scoped(signal) {
    return within(this.#open.signal, signal);
  }

  /**
   * @param {Session} session
   * @returns {Session}
   */
  #become(session) {
    this.token = session.token;
    this.#playerId = session.player.id;
    return session;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>}
   */
  async #findPlayerId(signal) {
    if (!this.token) return null;
    try {
      return (this.#playerId ??= (await this.request("GET", "/me", { signal })).id);
    } catch (error) {
      // The admin token is no player's.
      if (hasCode(error, "forbidden")) return null;
      throw error;
    }
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<Match[]>}
   */
  async #ownMatches(signal) {
    const matches = [];
    for await (const match of this.list("/me/matches", { signal })) matches.push(match);
    return matches;
  }
}

/**
 * @param {string} template
 * @param {any} values
 * @returns {string}
 */
function fillIn(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = String(values?.[name] ?? "");
    // A URL would drop a dot or two, and so name another route.
    if (/^\.{0,2}$/.test(value)) throw new TypeError(`the path needs its ${name}`);
    return encodeURIComponent(value);
  });
}
