// Draws the tic-tac-toe board, at any size and for up to four players.

import { fill, h } from "../lib/dom.js";
import { MARKS } from "./cells.js";
import { animate, inWinningLine, winningStroke } from "./effects.js";
import { Grid, isEasyToMiss } from "./grid.js";
import { drawMark, MARK_NAMES } from "./icons.js";

/** @import {Board, BoardSettings, BoardState} from "./types.js" */

const APPEAR_FRAMES = [
  { transform: "scale(0.6)", opacity: 0, easing: "ease-out" },
  { transform: "none", opacity: 1 },
];
const APPEAR_MS = 130;

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function ticTacToeBoard({ onMove }) {
  const grid = new Grid("tic-tac-toe-board", "Tic-tac-toe board", Boolean(onMove));
  const stroke = winningStroke(grid.element);
  /** @type {HTMLElement[][]} */
  let rows = [];
  /** @type {Set<string>} */
  let open = new Set();

  /** @param {string} move */
  const newCell = (move) =>
    h("div", {
      class: "tic-tac-toe-cell",
      "data-cell": move,
      onclick: (/** @type {MouseEvent} */ event) => open.has(move) && onMove?.(move, isEasyToMiss(event)),
    });

  /**
   * @param {BoardState} boardState
   * @param {HTMLElement} cell
   * @param {number} row
   * @param {number} column
   */
  function showCell(boardState, cell, row, column) {
    const move = `${row},${column}`;
    const letter = boardState.cells[row]?.[column];
    const previewed = open.has(move);
    const seat = letter ? MARKS.indexOf(letter) : previewed ? (boardState.seat ?? null) : null;
    const [last, winning] = [boardState.lastMove === move, inWinningLine(boardState, row, column)];
    for (const [name, on] of Object.entries({
      open: previewed,
      preview: previewed,
      proposed: boardState.proposed === move,
      last,
      winning,
    }))
      cell.classList.toggle(name, on);
    const label = [
      `Row ${row}, column ${column}`,
      letter ? MARK_NAMES[MARKS.indexOf(letter)] : "empty",
      last && "last move",
      winning && "winning line",
    ];
    grid.describe(cell, { label: label.filter(Boolean).join(", "), disabled: !previewed });

    const [before, content] = [cell.dataset.content, `${seat} ${previewed}`];
    if (before === content) return;
    cell.dataset.content = content;
    const mark = seat !== null && drawMark(seat);
    fill(cell, mark);
    if (mark && last && before) animate(mark, APPEAR_FRAMES, APPEAR_MS);
  }

  return {
    element: grid.element,
    show(boardState) {
      if (boardState.cells.length !== rows.length) {
        rows = boardState.cells.map((letters, row) => letters.map((_, column) => newCell(`${row},${column}`)));
        grid.setSize(rows.length, rows.length);
        grid.setCells(rows);
        if (rows.length > 5) grid.showCoordinates(rows.length, rows.length);
      }
      open = new Set(onMove ? boardState.legalMoves : []);
      rows.forEach((cells, row) => cells.forEach((cell, column) => showCell(boardState, cell, row, column)));
      stroke(boardState);
    },
  };
}
