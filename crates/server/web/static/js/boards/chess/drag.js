// Drags a piece with a mouse, pen or finger.

import { h } from "../../lib/dom.js";

/** @import {Squares} from "./squares.js" */

/** A press that moves less than this is a tap. */
const DRAG_THRESHOLD_PX = 4;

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
  const dragged = h("div", { class: "chess-dragged" }, squares.at(from).firstElementChild?.cloneNode(true));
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
    dragged.remove();
    board.classList.remove("dragging");
    hover(null);
    squares.at(from).classList.remove("lifted");
  }

  /** @param {PointerEvent} event */
  function moveDragged(event) {
    if (!dragged.isConnected) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_THRESHOLD_PX) return;
      board.append(dragged);
      board.classList.add("dragging");
      squares.at(from).classList.add("lifted");
    }
    // The piece stays within the board so that the page never grows a scroll bar.
    const { left, top, width } = board.getBoundingClientRect();
    const inside = (/** @type {number} */ offset) => Math.max(0, Math.min(width * (7 / 8), offset - width / 16));
    dragged.style.transform = `translate(${inside(event.clientX - left)}px, ${inside(event.clientY - top)}px)`;
    hover(squares.squareAt(event));
  }

  /** @param {PointerEvent} event */
  function onPointerEvent(event) {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      moveDragged(event);
      return;
    }
    const to = dragged.isConnected ? squares.squareAt(event) : from;
    stop();
    onRelease(event.type === "pointerup" ? to : null);
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, onPointerEvent, { signal: listening.signal });
  }
  return stop;
}
