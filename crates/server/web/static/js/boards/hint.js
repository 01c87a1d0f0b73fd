// Draws a suggested move over a board: an arrow in chess, and a ring around a cell in the other games.

import { fill, svg } from "../lib/dom.js";
import { landingRow } from "./cells.js";
import { coordinatesOf, squaresOf } from "./chess/moves.js";

/** @import {Cells} from "./types.js" */
/** @typedef {{move: string, kind: "better" | "next", cells: Cells}} Hint `cells` is the position that the move is for */

const ARROW_HEAD = 0.42;

/**
 * @param {string} game
 * @param {HTMLElement} board gains an overlay
 * @returns {(hint: Hint | null, flipped: boolean) => void}
 */
export function createHint(game, board) {
  const overlay = svg("svg", { class: "board-hint", "aria-hidden": "true" });
  if (!["chess", "connect_four", "tic_tac_toe"].includes(game)) return () => {};
  board.append(overlay);
  return (hint, flipped) => {
    if (!hint) return fill(overlay);
    overlay.setAttribute("viewBox", `0 0 ${hint.cells[0]?.length} ${hint.cells.length}`);
    const shape = game === "chess" ? arrow(hint.move, flipped) : ring(game, hint);
    fill(overlay, svg("g", { class: hint.kind, "data-hint": hint.move }, shape));
  };
}

/**
 * @param {string} move
 * @param {boolean} flipped
 * @returns {SVGElement}
 */
function arrow(move, flipped) {
  /** @type {(square: string) => {x: number, y: number}} */
  const centre = (square) => {
    const [row, column] = coordinatesOf(square);
    return flipped ? { x: 7.5 - column, y: 7.5 - row } : { x: column + 0.5, y: row + 0.5 };
  };
  const [from, to] = [centre(squaresOf(move)[0]), centre(squaresOf(move)[1])];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [neck, degrees] = [length - ARROW_HEAD, (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI];
  return svg("path", {
    d: `M0.2 -0.08H${neck}V-0.26L${length} 0L${neck} 0.26V0.08H0.2Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

/**
 * @param {string} game
 * @param {Hint} hint
 * @returns {SVGElement}
 */
function ring(game, { move, cells }) {
  const [row = 0, column = 0] =
    game === "connect_four" ? [landingRow(cells, Number(move)), Number(move)] : move.split(",").map(Number);
  return svg("circle", { cx: column + 0.5, cy: row + 0.5, r: 0.3 });
}
