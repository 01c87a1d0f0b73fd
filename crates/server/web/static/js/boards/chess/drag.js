// Carrying a piece with a mouse, pen or finger.

import { h } from "../../lib/dom.js";

/** @import {Squares} from "./squares.js" */

/** A press that wanders less than this is a tap. */
const SLOP_PX = 4;

/**
 * Follows one press until it ends.
 * @param {Squares} squares
 * @param {string} from
 * @param {PointerEvent} press
 * @param {(to: string | null) => void} onRelease gets null off the board, or when the browser takes the pointer away
 * @returns {() => void} puts the piece back without calling `onRelease`
 */
export function startDrag(squares, from, press, onRelease) {
  const board = squares.element;
  const hand = h("div", { class: "chess-hand" }, squares.at(from).firstElementChild?.cloneNode(true));
  const listening = new AbortController();
  /** @type {HTMLElement | null} */
  let hovered = null;

  /** @param {string | null} square */
  function hover(square) {
    hovered?.classList.remove("hovered");
    hovered = square ? squares.at(square) : null;
    hovered?.classList.add("hovered");
  }

  function stop() {
    listening.abort();
    hand.remove();
    hover(null);
    squares.at(from).classList.remove("lifted");
  }

  /** @param {PointerEvent} event */
  function carry(event) {
    if (!hand.isConnected) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLOP_PX) return;
      board.append(hand);
      squares.at(from).classList.add("lifted");
    }
    // Held within the board, so that the page never grows a scroll bar.
    const { left, top, width } = board.getBoundingClientRect();
    const inside = (/** @type {number} */ offset) => Math.max(0, Math.min(width * (7 / 8), offset - width / 16));
    hand.style.translate = `${inside(event.clientX - left)}px ${inside(event.clientY - top)}px`;
    hover(squares.under(event));
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      carry(event);
      return;
    }
    const to = hand.isConnected ? squares.under(event) : from;
    stop();
    onRelease(event.type === "pointerup" ? to : null);
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, follow, { signal: listening.signal });
  }
  return stop;
}
