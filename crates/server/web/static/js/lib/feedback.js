// Shows toasts, screen-reader announcements, and the loading, empty and error states.

import { fill, h, byId } from "./dom.js";
import { messageOf } from "./errors.js";

export { messageOf };

/** @import {Child} from "./dom.js" */

const TOAST_MS = 6000;
const MAX_TOASTS = 3;

/**
 * @param {...Child} content
 * @returns {void}
 */
export function toast(...content) {
  const toasts = byId("toasts");
  const element = toasts.appendChild(h("div", { class: "toast" }, content));
  if (toasts.childElementCount > MAX_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @returns {void} */
export function clearToasts() {
  byId("toasts").replaceChildren();
}

/**
 * @param {unknown} error
 * @returns {void}
 */
export function toastError(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) toast(messageOf(error));
}

/**
 * Announces text to screen readers only.
 * @param {string} text
 * @returns {void}
 */
export function announce(text) {
  // A page that embeds a board has no such element.
  const line = h("p", {}, text);
  document.querySelector("#announcer.visually-hidden")?.append(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

/**
 * Builds the placeholder for an empty or failed state.
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function notice(...content) {
  return h("div", { class: "notice" }, content);
}

/** @returns {HTMLElement} */
export function loading() {
  return notice(h("div", { class: "spinner", role: "img", "aria-label": "Loading" }));
}

/**
 * Fills `element` with the result of `render`. It shows a spinner until then, and a retry button on failure.
 * @param {Element} element
 * @param {() => Promise<Child | Child[]>} render
 * @returns {Promise<void>}
 */
export async function load(element, render) {
  fill(element, loading());
  try {
    fill(element, await render());
  } catch (error) {
    const retry = h("button", { class: "button", type: "button", onclick: () => load(element, render) }, "Try again");
    fill(element, notice(h("p", { role: "alert" }, messageOf(error)), retry));
  }
}
