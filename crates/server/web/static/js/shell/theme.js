// Light, dark, or whichever the system prefers.

import { recall, remember } from "../lib/storage.js";

/** @returns {string} "light", "dark" or "system" */
export function theme() {
  return recall("theme") ?? "system";
}

/**
 * @param {string} choice
 * @returns {void}
 */
export function setTheme(choice) {
  remember("theme", choice);
  document.documentElement.dataset.theme = choice;
}
