// Wraps the browser's storage. If the browser forbids it, values are kept in memory until the page closes.

import { PREFIX } from "./paths.js";

/** @typedef {"localStorage" | "sessionStorage"} Area the second is for this tab alone */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {string | null}
 */
export function getStored(key, area = "localStorage") {
  try {
    return unsaved.get(key) ?? window[area].getItem(fullKey(key));
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null removes the key
 * @param {Area} [area]
 * @returns {void}
 */
export function setStored(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(fullKey(key));
    else window[area].setItem(fullKey(key), value);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Two servers may share a host, each under its own path.
 * @param {string} key
 * @returns {string} the key as the browser has it
 */
export function fullKey(key) {
  return `boardhall${PREFIX}.${key}`;
}
