// Builds the controls that the match page's panels share.

import { fill, h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [classes] further classes, such as "primary"
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, classes = "") {
  return h("button", { class: `button ${classes}`, type: "button", onclick }, label);
}

/**
 * Builds a toggle button.
 * @param {string} label
 * @param {boolean} isPressed at first
 * @param {(isPressed: boolean) => void} onToggle
 * @returns {HTMLButtonElement}
 */
export function toggle(label, isPressed, onToggle) {
  const element = button(
    label,
    () => {
      element.ariaPressed = String(element.ariaPressed !== "true");
      onToggle(element.ariaPressed === "true");
    },
    "small quiet",
  );
  element.ariaPressed = String(isPressed);
  return element;
}

/**
 * Works like `fill`, but skips equal content and keeps the focus, so that an update from the server
 * interrupts no click or key press. Handlers may therefore outlive the state that they were made from.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 * @returns {void}
 */
export function redraw(element, ...children) {
  const draft = /** @type {HTMLElement} */ (element.cloneNode());
  fill(draft, ...children);
  if (draft.isEqualNode(element)) return;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...draft.childNodes);
  if (!focused) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("a, button, input"));
  element.tabIndex = -1;
  ([...controls].find((control) => control.isEqualNode(focused)) ?? element).focus({ preventScroll: true });
}
