// Draws discs, marks, and the small icons for a side or a game.

import { h, svg } from "../lib/dom.js";
import { drawPiece } from "./chess/pieces.js";

export const DISC_NAMES = ["red", "yellow"];
export const MARK_NAMES = ["X", "O", "triangle", "star"];

const STAR = "M50 17l9.5 22.5L84 41.5 65.5 57.5 71 81.5 50 69 29 81.5l5.5-24L16 41.5l24.5-2z";
const MARK_PATHS = ["M26 26l48 48M74 26L26 74", "M23 50a27 27 0 1 0 54 0 27 27 0 1 0-54 0z", "M50 23l29 51H21z", STAR];
const DISC_PATTERNS = ["M30 50a20 20 0 1 0 40 0 20 20 0 1 0-40 0z", "M50 29l21 21-21 21-21-21z"];
const SVG_ATTRIBUTES = { viewBox: "0 0 100 100", "aria-hidden": "true" };

/**
 * Red has a ring and yellow a diamond, so that colour is never the only difference.
 * @param {number} seat
 * @returns {SVGSVGElement}
 */
export function drawDisc(seat) {
  const face = [svg("circle", { cx: 50, cy: 50, r: 40 }), svg("path", { d: DISC_PATTERNS[seat] })];
  return svg("svg", { ...SVG_ATTRIBUTES, class: `board-disc seat-${seat}` }, face);
}

/**
 * @param {number} seat
 * @returns {SVGSVGElement}
 */
export function drawMark(seat) {
  return svg("svg", { ...SVG_ATTRIBUTES, class: `board-mark seat-${seat}` }, svg("path", { d: MARK_PATHS[seat] }));
}

/**
 * Returns a decorative icon, sized by the font unless `--icon-size` is set.
 * @param {string} game
 * @param {number} seat
 * @returns {Element}
 */
export function sideIcon(game, seat) {
  if (game === "chess") return icon(drawPiece(seat === 0 ? "K" : "k"));
  if (game === "connect_four") return icon(drawDisc(seat));
  return icon(game === "tic_tac_toe" ? drawMark(seat) : String(seat + 1));
}

/**
 * Works like `sideIcon`, for a whole game.
 * @param {string} game
 * @returns {Element}
 */
export function gameIcon(game) {
  if (game === "chess") return icon(drawPiece("N"));
  const draw = game === "connect_four" ? drawDisc : game === "tic_tac_toe" ? drawMark : null;
  return icon(draw ? h("span", { class: "board-icon-grid" }, [0, 1, 1, 0].map(draw)) : game.charAt(0).toUpperCase());
}

/**
 * @param {Node | string} picture
 * @returns {Element}
 */
function icon(picture) {
  return h("span", { class: "board-icon", "aria-hidden": "true" }, picture);
}
