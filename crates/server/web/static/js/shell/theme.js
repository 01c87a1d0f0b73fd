// Stores and applies the light, dark or system theme.

import { getStored, setStored } from "../lib/storage.js";

/** @returns {string} "light", "dark" or "system" */
export function theme() {
  return getStored("theme") ?? "system";
}

/**
 * @param {string} choice
 * @returns {void}
 */
export function setTheme(choice) {
  setStored("theme", choice);
  document.documentElement.dataset.theme = choice;
}
