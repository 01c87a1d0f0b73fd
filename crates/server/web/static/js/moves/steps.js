// Builds the buttons and keys that step through a line of moves.

import { h, svg } from "../lib/dom.js";

/** @typedef {{ply: number, length: number}} Place how many of a line's moves are on the board, and how many it has */

/** @type {{label: string, key: string, icon: string, target: (place: Place) => number}[]} */
const STEPS = [
  { label: "First move", key: "Home", icon: "M7 6v12M17 6l-6 6 6 6", target: () => 0 },
  { label: "Previous move", key: "ArrowLeft", icon: "M15 6l-6 6 6 6", target: ({ ply }) => Math.max(ply - 1, 0) },
  {
    label: "Next move",
    key: "ArrowRight",
    icon: "M9 6l6 6-6 6",
    target: ({ ply, length }) => Math.min(ply + 1, length),
  },
  { label: "Last move", key: "End", icon: "M17 6v12M7 6l6 6-6 6", target: ({ length }) => length },
];

/**
 * @param {(ply: number) => void} onSelect
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, show: (place: Place) => void}}
 */
export function createSteps(onSelect, signal) {
  let place = { ply: 0, length: 0 };
  /** @type {(ply: number) => void} */
  const select = (ply) => void (ply !== place.ply && onSelect(ply));
  const buttons = STEPS.map(({ label, icon, target }) =>
    h(
      "button",
      { class: "moves-step", type: "button", "aria-label": label, title: label, onclick: () => select(target(place)) },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })),
    ),
  );
  const element = h("div", { class: "moves-steps", "data-repeatable": true }, buttons);

  /** @type {(event: KeyboardEvent) => void} */
  const stepByKey = (event) => {
    const step = STEPS.find(({ key }) => key === event.key);
    if (!step || !element.isConnected || shouldIgnoreKey(event)) return;
    event.preventDefault();
    select(step.target(place));
  };
  document.addEventListener("keydown", stepByKey, { signal });
  return {
    element,
    show(next) {
      place = next;
      // A button that is really disabled would drop the focus.
      STEPS.forEach(({ target }, index) =>
        buttons[index]?.setAttribute("aria-disabled", String(target(next) === next.ply)),
      );
    },
  };
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key is meant for a field, a dialog, the board or the browser
 */
function shouldIgnoreKey(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return true;
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  return isTyping || document.querySelector("dialog[open]") !== null;
}
