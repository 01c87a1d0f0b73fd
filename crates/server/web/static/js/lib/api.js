// Calls the HTTP API.

import { getStored } from "./storage.js";

/** A failed request. Its `code` is the server's, or `offline` if there was no response. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   */
  constructor(code, detail) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1));
    this.code = code;
  }

  /** @returns {ApiError} */
  static offline() {
    return new ApiError("offline", "the server cannot be reached");
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * @typedef {object} CallOptions
 * @property {object} [body] sent as JSON, unless it is a Blob
 * @property {Record<string, string | number | boolean | null | undefined>} [query]
 * @property {AbortSignal} [signal]
 * @property {string | null} [token] in place of the player's
 * @property {boolean} [keepalive] lets the request outlive the page
 */

/**
 * @param {string} method
 * @param {string} path under /api/v1
 * @param {CallOptions} [options]
 * @returns {Promise<any>} the parsed JSON, or the text of any other response
 */
export async function call(method, path, { body, query = {}, signal, keepalive, token = getStored("token") } = {}) {
  const url = new URL(`/api/v1${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  }
  let response, payload;
  try {
    response = await fetch(url, {
      method,
      signal,
      keepalive,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    payload = await (response.headers.get("content-type")?.includes("json") ? response.json() : response.text());
  } catch (error) {
    throw signal?.aborted ? error : ApiError.offline();
  }
  if (response.ok) return payload;
  // A proxy's error page has no code.
  throw payload?.code ? new ApiError(payload.code, payload.detail) : ApiError.offline();
}

/**
 * @param {string} path
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export function get(path, options) {
  return call("GET", path, options);
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export function post(path, body, options) {
  return call("POST", path, { ...options, body });
}

/**
 * Gets a list's items, following its cursor until there are `most` of them.
 * @param {string} path
 * @param {number} most
 * @param {CallOptions} [options]
 * @returns {Promise<{items: any[], next_cursor: string | null}>}
 */
export async function getPages(path, most, { query, ...options } = {}) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(path, { ...options, query: { ...query, limit: most - items.length, cursor } });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && items.length < most);
  return { items, next_cursor: cursor };
}
