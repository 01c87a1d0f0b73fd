// Wraps the browser's storage. If the browser forbids it, values are kept in memory until the page closes.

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
    return unsaved.get(key) ?? window[area].getItem(`boardhall.${key}`);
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
    if (value === null) window[area].removeItem(`boardhall.${key}`);
    else window[area].setItem(`boardhall.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
