// Shows the promotion picker, whose choices run down the pawn's file as far as they fit.

import { focusNear, h } from "../../lib/dom.js";
import { nameOf } from "../../lib/format.js";
import { squaresOf, letterFor } from "./moves.js";
import { drawPiece, pieceName } from "./pieces.js";

/** @import {Options} from "../../lib/types.js" */
/** @import {Squares} from "./squares.js" */

/** Custom letters come before these. */
const USUAL_ORDER = "qnrb";
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * @param {Squares} squares
 * @param {string[]} moves that differ only in their last letter
 * @param {Options} options
 * @param {(move: string) => void} onPick not called if the player cancels
 * @returns {() => void} closes the picker
 */
export function pickPromotion(squares, moves, options, onPick) {
  const [, to] = squaresOf(moves[0] ?? "");
  const [row, column] = squares.screenPosition(to);
  const opener = focusNear(squares.element);
  const rankOf = (/** @type {string} */ move) => USUAL_ORDER.indexOf(move.charAt(4));

  const buttons = [...moves]
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((move, index) => {
      const letter = letterFor(move.charAt(4), to[1] === "8" ? 0 : 1);
      const style = {
        "grid-row": 1 + Math.abs(row - (index % 8)),
        "grid-column": 1 + column + Math.floor(index / 8) * (column < 4 ? 1 : -1),
      };
      const onclick = () => {
        close();
        onPick(move);
      };
      return h(
        "button",
        { type: "button", "aria-label": nameOf(pieceName(letter, options)), style, onclick },
        drawPiece(letter, options),
      );
    });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : (STEPS[event.key] ?? 0) * (row === 0 ? 1 : -1);
    if (event.key === "Escape") close();
    else if (step)
      buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
    else return;
    event.preventDefault();
  }

  // The tap that opened the picker ends on top of it, and must not choose a piece.
  let pressed = false;
  const picker = h("div", { class: "chess-promotion", role: "dialog", "aria-label": "Promote to", onkeydown }, buttons);
  picker.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    pressed = true;
  });
  picker.addEventListener("mousedown", (event) => event.preventDefault());
  picker.addEventListener(
    "click",
    (event) => {
      if (event.detail > 0 && !pressed) event.stopPropagation();
      else if (event.target === picker) close();
    },
    { capture: true },
  );

  function close() {
    if (picker.contains(focusNear(picker)) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    picker.remove();
  }

  squares.element.append(picker);
  buttons[0]?.focus({ preventScroll: true });
  return close;
}
