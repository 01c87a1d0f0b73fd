// Calls the HTTP API.

import { ApiError } from "./errors.js";

/** @type {string | null} */
let playerToken = null;

/**
 * Storage is shared with other tabs, so it is not read for each call: this page acts only for the player that it shows.
 * @param {string | null} token
 * @returns {void}
 */
export function setToken(token) {
  playerToken = token;
}

/**
 * @typedef {object} CallOptions
 * @property {object} [body] sent as JSON, unless it is a Blob
 * @property {Record<string, string | number | boolean | null | undefined>} [query]
 * @property {Record<string, string>} [headers]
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
export async function call(method, path, { body, query = {}, signal, keepalive, headers, token = playerToken } = {}) {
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
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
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
  let cursor = query?.cursor ?? null;
  do {
    const page = await get(path, { ...options, query: { ...query, limit: most - items.length, cursor } });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && items.length < most);
  return { items, next_cursor: cursor ? String(cursor) : null };
}
