// A game's moves, numbered, and the buttons and keys that step through them.

import { fill, h, svg } from "../lib/dom.js";

/** @import {Move} from "../lib/types.js" */
/** @typedef {{game: string, startPosition: string, moves: Move[], ply: number}} Score `ply` counts the moves on the board */

/** @type {{label: string, key: string, icon: string, target: (score: Score) => number}[]} */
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
 * The list never moves by itself: the page calls `show` again from `onSelect`.
 * @param {{onSelect: (ply: number) => void, signal: AbortSignal}} settings
 * @returns {{element: HTMLElement, show: (score: Score) => void}}
 */
export function createMoveList({ onSelect, signal }) {
  /** @type {Score} */
  let score = { game: "", startPosition: "", moves: [], ply: 0 };
  let drawn = "";
  /** @type {HTMLElement[]} */
  let buttons = [];

  /** @type {(ply: number) => void} */
  const select = (ply) => void (ply !== score.ply && onSelect(ply));
  const sheet = h("div", { class: "moves-sheet" });
  const steppers = STEPS.map(({ label, icon, target }) => {
    const element = h(
      "button",
      { class: "moves-step", type: "button", "aria-label": label, title: label, onclick: () => select(target(score)) },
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
    if (!step || !sheet.isConnected || belongsElsewhere(event)) return;
    event.preventDefault();
    select(step.target(score));
  };
  document.addEventListener("keydown", stepByKey, { signal });
  const resizes = new ResizeObserver(() => centre(sheet));
  resizes.observe(sheet);
  signal.addEventListener("abort", () => resizes.disconnect());

  /** @type {(next: Score) => void} */
  const show = (next) => {
    const hadFocus = sheet.contains(document.activeElement);
    const written = [next.startPosition, ...next.moves.map(({ move }) => move)].join(" ");
    const isUnchanged = written === drawn && next.ply === score.ply;
    score = next;
    if (isUnchanged) return;
    if (written !== drawn) {
      drawn = written;
      buttons = next.moves.map(({ notation }, index) =>
        h("button", { class: "moves-move", type: "button", onclick: () => select(index + 1) }, notation),
      );
      fill(sheet, buttons.length ? numbered(next, buttons) : h("p", { class: "moves-none muted" }, "No moves yet"));
    }
    // One stop for the Tab key, however long the game.
    const stop = buttons[Math.max(next.ply - 1, 0)];
    for (const [index, button] of buttons.entries()) {
      button.tabIndex = button === stop ? 0 : -1;
      button.ariaCurrent = index + 1 === next.ply ? "true" : null;
    }
    // A button that is really disabled would drop the focus.
    for (const { element, target } of steppers) element.ariaDisabled = String(target(next) === next.ply);
    if (hadFocus) stop?.focus({ preventScroll: true });
    requestAnimationFrame(() => centre(sheet));
  };

  show(score);
  return { element: h("section", { class: "moves", "aria-label": "Moves" }, steps, sheet), show };
}

/**
 * A row for each round, and a column for each seat.
 * @param {Score} score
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
function belongsElsewhere(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return true;
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  return isTyping || document.querySelector("dialog[open]") !== null;
}

/**
 * Scrolls the sheet to the current move. `scrollIntoView` would also pull the page away from the board.
 * @param {HTMLElement} sheet
 * @returns {void}
 */
function centre(sheet) {
  const button = sheet.querySelector("[tabindex='0']");
  if (button instanceof HTMLElement)
    sheet.scrollTop = button.offsetTop - (sheet.clientHeight - button.offsetHeight) / 2;
}
