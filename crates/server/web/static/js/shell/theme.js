// Stores and applies the light, dark or system theme.

import { getStored, setStored } from "../lib/storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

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
  apply();
}

/** @returns {void} */
export function startTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

/** @returns {void} */
function apply() {
  document.documentElement.dataset.theme = theme() === "system" ? (systemIsDark.matches ? "dark" : "light") : theme();
}
