// Wraps local storage. If the browser forbids it, values are kept in memory until the page closes.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {string | null}
 */
export function getStored(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`boardhall.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null removes the key
 * @returns {void}
 */
export function setStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(`boardhall.${key}`);
    else localStorage.setItem(`boardhall.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
