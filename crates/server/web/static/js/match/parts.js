// Small pieces that the match page's panels share.

import { fill, h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look] further classes, such as "primary"
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, look = "") {
  return h("button", { class: `button ${look}`, type: "button", onclick }, label);
}

/**
 * A button that stays pressed.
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
 * As `fill`, but it leaves equal content alone and keeps the focus, so that news from the server
 * spoils no click or key press. Handlers may therefore outlive the state that they were made from.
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
