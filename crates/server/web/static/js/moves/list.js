// Shows a game's numbered moves, with buttons and keys that step through them.

import { fill, h, svg } from "../lib/dom.js";

/** @import {Move} from "../lib/types.js" */
/** @typedef {{game: string, startPosition: string, moves: Move[], ply: number}} MoveHistory `ply` counts the moves on the board */

/** @type {{label: string, key: string, icon: string, target: (history: MoveHistory) => number}[]} */
const STEPS = [
  { label: "First move", key: "Home", icon: "M7 6v12M17 6l-6 6 6 6", target: () => 0 },
  { label: "Previous move", key: "ArrowLeft", icon: "M15 6l-6 6 6 6", target: ({ ply }) => Math.max(ply - 1, 0) },
  {
    label: "Next move",
    key: "ArrowRight",
    icon: "M9 6l6 6-6 6",
    target: ({ ply, moves }) => Math.min(ply + 1, moves.length),
  },
  { label: "Last move", key: "End", icon: "M17 6v12M7 6l6 6-6 6", target: ({ moves }) => moves.length },
];

/**
 * The list does not update itself: the page calls `show` again from `onSelect`.
 * @param {{onSelect: (ply: number) => void, signal: AbortSignal}} settings
 * @returns {{element: HTMLElement, show: (history: MoveHistory) => void}}
 */
export function createMoveList({ onSelect, signal }) {
  /** @type {MoveHistory} */
  let history = { game: "", startPosition: "", moves: [], ply: 0 };
  let drawnKey = "";
  /** @type {HTMLElement[]} */
  let buttons = [];

  /** @type {(ply: number) => void} */
  const select = (ply) => void (ply !== history.ply && onSelect(ply));
  const scroller = h("div", { class: "moves-scroller" });
  const steppers = STEPS.map(({ label, icon, target }) => {
    const element = h(
      "button",
      {
        class: "moves-step",
        type: "button",
        "aria-label": label,
        title: label,
        onclick: () => select(target(history)),
      },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })),
    );
    return { element, target };
  });
  const steps = h(
    "div",
    { class: "moves-steps" },
    steppers.map(({ element }) => element),
  );

  /** @type {(event: KeyboardEvent) => void} */
  const stepByKey = (event) => {
    const step = STEPS.find(({ key }) => key === event.key);
    if (!step || !scroller.isConnected || shouldIgnoreKey(event)) return;
    event.preventDefault();
    select(step.target(history));
  };
  document.addEventListener("keydown", stepByKey, { signal });
  const resizes = new ResizeObserver(() => scrollToCurrent(scroller));
  resizes.observe(scroller);
  signal.addEventListener("abort", () => resizes.disconnect());

  /** @type {(next: MoveHistory) => void} */
  const show = (next) => {
    const hadFocus = scroller.contains(document.activeElement);
    const movesKey = [next.startPosition, ...next.moves.map(({ move }) => move)].join(" ");
    const isUnchanged = movesKey === drawnKey && next.ply === history.ply;
    history = next;
    if (isUnchanged) return;
    if (movesKey !== drawnKey) {
      drawnKey = movesKey;
      buttons = next.moves.map(({ notation }, index) =>
        h("button", { class: "moves-move", type: "button", onclick: () => select(index + 1) }, notation),
      );
      fill(scroller, buttons.length ? numbered(next, buttons) : h("p", { class: "moves-none muted" }, "No moves yet"));
    }
    // The list has a single tab stop, however long the game is.
    const stop = buttons[Math.max(next.ply - 1, 0)];
    for (const [index, button] of buttons.entries()) {
      button.tabIndex = button === stop ? 0 : -1;
      if (index + 1 === next.ply) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
    }
    // A button that is really disabled would drop the focus.
    for (const { element, target } of steppers)
      element.setAttribute("aria-disabled", String(target(next) === next.ply));
    if (hadFocus) stop?.focus({ preventScroll: true });
    requestAnimationFrame(() => scrollToCurrent(scroller));
  };

  show(history);
  return {
    element: h("section", { class: "moves", "aria-label": "Moves", "data-repeatable": true }, steps, scroller),
    show,
  };
}

/**
 * Lays out a row for each round and a column for each seat.
 * @param {MoveHistory} history
 * @param {HTMLElement[]} buttons one for each move
 * @returns {HTMLElement}
 */
function numbered({ game, startPosition, moves }, buttons) {
  const firstNumber = (game === "chess" && Number(startPosition.split(" ").at(-1))) || 1;
  /** @type {HTMLElement[]} */
  const rounds = [];
  let previousSeat = Infinity;
  for (const [index, { seat }] of moves.entries()) {
    if (seat <= previousSeat)
      rounds.push(h("li", {}, h("span", { class: "moves-number" }, firstNumber + rounds.length)));
    previousSeat = seat;
    const button = /** @type {HTMLElement} */ (buttons[index]);
    button.style.setProperty("grid-column", String(seat + 2));
    rounds.at(-1)?.append(button);
  }
  return h("ol", { style: { "--seats": Math.max(2, ...moves.map(({ seat }) => seat + 1)) } }, rounds);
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

/**
 * Scrolls the list to the current move. `scrollIntoView` would also scroll the page away from the board.
 * @param {HTMLElement} scroller
 * @returns {void}
 */
function scrollToCurrent(scroller) {
  const button = scroller.querySelector("[tabindex='0']");
  if (button instanceof HTMLElement)
    scroller.scrollTop = button.offsetTop - (scroller.clientHeight - button.offsetHeight) / 2;
}
