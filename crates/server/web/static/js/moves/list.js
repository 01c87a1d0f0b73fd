// Shows a game's numbered moves, with buttons and keys that step through them.

import { fill, h } from "../lib/dom.js";
import { createSteps } from "./steps.js";

/** @import {Move} from "../lib/types.js" */
/** @typedef {{game: string, startPosition: string, moves: Move[], ply: number}} MoveHistory `ply` counts the moves on the board */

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
  const steps = createSteps(select, signal);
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
    steps.show({ ply: next.ply, length: next.moves.length });
    if (hadFocus) stop?.focus({ preventScroll: true });
    requestAnimationFrame(() => scrollToCurrent(scroller));
  };

  show(history);
  return {
    element: h("section", { class: "moves", "aria-label": "Moves", "data-repeatable": true }, steps.element, scroller),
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
  const firstNumber = firstMoveNumber(game, startPosition);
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
 * Scrolls the list to the current move. `scrollIntoView` would also scroll the page away from the board.
 * @param {HTMLElement} scroller
 * @returns {void}
 */
export function scrollToCurrent(scroller) {
  const button = scroller.querySelector("[tabindex='0']");
  if (button instanceof HTMLElement)
    scroller.scrollTop = button.offsetTop - (scroller.clientHeight - button.offsetHeight) / 2;
}

/**
 * @param {string} game
 * @param {string} startPosition
 * @returns {number}
 */
export function firstMoveNumber(game, startPosition) {
  return (game === "chess" && Number(startPosition.split(" ").at(-1))) || 1;
}
