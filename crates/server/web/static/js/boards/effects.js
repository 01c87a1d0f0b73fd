// Provides animations and the stroke through a winning line.

import { fill, svg } from "../lib/dom.js";

/** @import {BoardState} from "./types.js" */

/**
 * Animates an element, unless the viewer has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration in milliseconds
 * @returns {void}
 */
export function animate(element, frames, duration) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) element.animate(frames, duration);
}

/**
 * @param {HTMLElement} board gains an overlay
 * @returns {(boardState: BoardState) => void} draws or clears the winning line
 */
export function winningStroke(board) {
  const overlay = svg("svg", { class: "board-stroke", "aria-hidden": "true" });
  board.append(overlay);
  return ({ cells, line }) => {
    const places = [.../** @type {[number, number][]} */ (line ?? [])].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const points = places.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(" ");
    overlay.setAttribute("viewBox", `0 0 ${cells[0]?.length ?? 1} ${cells.length}`);
    fill(overlay, places.length > 0 && [svg("polyline", { points }), svg("polyline", { points })]);
    board.classList.toggle("won", places.length > 0);
  };
}

/**
 * @param {BoardState} boardState
 * @param {number} row
 * @param {number} column
 * @returns {boolean}
 */
export function inWinningLine({ line }, row, column) {
  return (line ?? []).some(([r, c]) => r === row && c === column);
}
