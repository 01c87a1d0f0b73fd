// The page's one client of the server, and short ways to call it.

import { Boardhall } from "../../boardhall/client.js";
import { SITE } from "./paths.js";

/** @import {CallOptions} from "../../boardhall/types.js" */

const LARGEST_PAGE = 200;

// A person is told of a failure at once, and can try again.
export const hall = new Boardhall(SITE, { retryForMs: 0, timeoutMs: Infinity });

/**
 * @param {string} method
 * @param {string} path under /api/v1
 * @param {CallOptions} [options]
 * @returns {Promise<any>} the parsed JSON, or the text of any other response
 */
export function call(method, path, options) {
  // The token is read now, so that a request is never sent for the next player.
  return hall.http.call(method, path, { token: /** @type {string | null} */ (hall.token), ...options });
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
  for await (const page of hall.http.pages(path, {
    ...options,
    query: { ...query, limit: Math.min(most, LARGEST_PAGE) },
  })) {
    items.push(...page.items);
    if (items.length >= most) return { items, next_cursor: page.next_cursor };
  }
  return { items, next_cursor: null };
}
