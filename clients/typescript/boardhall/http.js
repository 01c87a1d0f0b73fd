// Calls the HTTP API, and repeats a request for as long as that is safe.

import { BoardhallError, hasCode, isTransient } from "./errors.js";
import { sleep, within } from "./signals.js";

/** @import {TokenSource} from "./tokens.js" */
/** @import {CallOptions} from "./types.js" */

/** These take an `Idempotency-Key`. */
const MAKES_SOMETHING =
  /^\/(players|sessions|me\/tokens|tournaments|reports|matches|matches\/[^/]+\/chat|admin\/(players|sessions|matches|webhooks))$/;
/** These do the same however often they are sent. */
const REPEATABLE_POST = /^\/(pgn|games\/[^/]+\/analysis|matches\/[^/]+\/join)$/;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 2000;

export class Http {
  #base;
  #tokens;
  #defaults;

  /**
   * @param {string} url the server's
   * @param {TokenSource} tokens
   * @param {{retryForMs: number, timeoutMs: number}} defaults
   */
  constructor(url, tokens, defaults) {
    this.#base = `${url}/api/v1`;
    this.#tokens = tokens;
    this.#defaults = defaults;
  }

  /**
   * @param {string} method
   * @param {string} path under /api/v1
   * @param {CallOptions} [options]
   * @returns {Promise<any>} the parsed JSON, or the text of any other reply
   */
  async call(method, path, options = {}) {
    const { signal, retryForMs = this.#defaults.retryForMs } = options;
    const takesKey = method === "POST" && MAKES_SOMETHING.test(path) && retryForMs > 0;
    const idempotencyKey = options.idempotencyKey ?? (takesKey ? randomKey() : undefined);
    const isSafe = idempotencyKey !== undefined || isRepeatable(method, path, options.body);
    /** @type {number | undefined} */
    let deadline;
    let [mayRenew, mayBeDone] = [options.token === undefined, false];
    for (let failures = 0; ; failures++) {
      const token = options.token === undefined ? await this.#tokens.get() : options.token;
      try {
        return await this.#send(method, path, { ...options, token, idempotencyKey });
      } catch (error) {
        if (!(error instanceof BoardhallError)) throw error;
        if (method === "DELETE" && mayBeDone && error.code === "not_found") return "";
        if (error.code === "unauthorized" && mayRenew && typeof this.#tokens.given === "function") {
          mayRenew = false;
          if (await this.#tokens.renew(token)) continue;
        }
        // After any other failure than this, the outcome is unknown.
        mayBeDone ||= !hasCode(error, "rate_limited");
        const backoff = Math.min(FIRST_RETRY_MS * 2 ** failures, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
        const pause = Math.max(backoff, error.retryAfterMs ?? 0);
        deadline ??= Date.now() + retryForMs;
        if (!isTransient(error) || (mayBeDone && !isSafe) || Date.now() + pause > deadline) throw error;
        await sleep(pause, signal);
      }
    }
  }

  /**
   * Yields a list's pages, following its cursor.
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<{items: any[], next_cursor: string | null}, void>}
   */
  async *pages(path, { query, ...options } = {}) {
    let cursor = query?.cursor;
    do {
      const page = await this.call("GET", path, { ...options, query: { ...query, cursor } });
      yield page;
      cursor = page.next_cursor;
    } while (cursor);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {CallOptions} options
   * @returns {Promise<any>}
   */
  async #send(method, path, { body, query = {}, signal, keepalive, token, idempotencyKey }) {
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
    }
    // These throw at once for text that no header or JSON can hold, which is no fault of the network's.
    const headers = new Headers({
      ...(token && { authorization: `Bearer ${token}` }),
      ...(idempotencyKey !== undefined && { "idempotency-key": idempotencyKey }),
    });
    const sent = body instanceof Blob || typeof body === "string" ? body : JSON.stringify(body);
    const attempt = within(signal);
    const timeoutMs = this.#defaults.timeoutMs + 1000 * Number(query.wait ?? 0);
    const timer = Number.isFinite(timeoutMs) ? setTimeout(() => attempt.abort(), timeoutMs) : undefined;
    let response, payload;
    try {
      response = await fetch(url, { method, signal: attempt.signal, keepalive, headers, body: sent });
      payload = await (response.headers.get("content-type")?.includes("json") ? response.json() : response.text());
    } catch (error) {
      throw signal?.aborted ? signal.reason : BoardhallError.offline(error);
    } finally {
      clearTimeout(timer);
      attempt.abort();
    }
    if (response.ok) return payload;
    // A proxy's error page has no code, and nor has that of a site which is no Boardhall server.
    if (!payload?.code && response.status === 404)
      throw new BoardhallError("not_found", `there is no Boardhall server at ${this.#base}`);
    if (!payload?.code) throw BoardhallError.offline(new Error(`the reply had the status ${response.status}`));
    throw new BoardhallError(
      payload.code,
      payload.detail,
      1000 * Number(response.headers.get("retry-after")) || undefined,
    );
  }
}

/** @returns {string} long enough for a caller with no token */
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(18)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {any} body
 * @returns {boolean}
 */
function isRepeatable(method, path, body) {
  if (method !== "POST") return method !== "PATCH";
  return REPEATABLE_POST.test(path) || (path.endsWith("/moves") && typeof body?.ply === "number");
}
