// What this browser remembers. Where storage is forbidden, it lasts until the page closes.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`boardhall.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it
 * @returns {void}
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`boardhall.${key}`);
    else localStorage.setItem(`boardhall.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
