// Builds buttons, and redraws parts of a page without disturbing them.

import { h } from "./dom.js";
import { toastError } from "./feedback.js";

/** @import {Child} from "./dom.js" */

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [classes] further classes, such as "primary"
 * @returns {HTMLButtonElement}
 */
export function button(label, act, classes = "") {
  const element = h("button", { class: `button ${classes}`, type: "button" }, label);
  element.addEventListener("click", () => whileBusy(element, act).catch(toastError));
  return element;
}

/**
 * Runs `act`, unless an earlier one for this element is still under way.
 * @param {Element} element
 * @param {() => unknown} act
 * @returns {Promise<void>}
 */
export async function whileBusy(element, act) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await act();
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} label for screen readers
 * @returns {HTMLElement}
 */
export function labelled(element, label) {
  element.setAttribute("aria-label", label);
  return element;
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
      const isOn = element.getAttribute("aria-pressed") !== "true";
      element.setAttribute("aria-pressed", String(isOn));
      onToggle(isOn);
    },
    "small quiet",
  );
  element.setAttribute("aria-pressed", String(isPressed));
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
  const wanted = children
    .flat()
    .flatMap((child) => (child instanceof Node ? [child] : child ? [new Text(String(child))] : []));
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  syncChildren(element, wanted);
  if (!focused || focused === document.activeElement) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("a, button, input"));
  element.tabIndex = -1;
  ([...controls].find((control) => control.isEqualNode(focused)) ?? element).focus({ preventScroll: true });
}

/**
 * Sets an element's children. One that is there already, or has an equal there, stays in place and keeps its focus.
 * @param {Element} parent
 * @param {Node[]} wanted
 * @returns {void}
 */
export function syncChildren(parent, wanted) {
  /** @type {Set<Node>} */
  const unused = new Set(parent.childNodes);
  const kept = wanted.map((node) => {
    const old = unused.has(node) ? node : [...unused].find((other) => other.isEqualNode(node));
    return old && unused.delete(old) ? old : node;
  });
  for (const node of unused) parent.removeChild(node);
  for (const [index, node] of kept.entries())
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
}
