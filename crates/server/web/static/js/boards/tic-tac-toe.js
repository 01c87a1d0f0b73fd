// The tic-tac-toe board, at any size and for up to four players.

import { fill, h } from "../lib/dom.js";
import { MARKS } from "./cells.js";
import { animate, inWinningLine, winningStroke } from "./effects.js";
import { Grid } from "./grid.js";
import { drawMark, MARK_NAMES } from "./token.js";

/** @import {Board, BoardSettings, Scene} from "./types.js" */

const STAMP = [
  { scale: 0.6, opacity: 0, easing: "ease-out" },
  { scale: 1, opacity: 1 },
];
const STAMP_MS = 130;

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function ticTacToeBoard({ onMove }) {
  const grid = new Grid("marks-board", "Tic-tac-toe board", Boolean(onMove));
  const stroke = winningStroke(grid.element);
  /** @type {HTMLElement[][]} */
  let rows = [];
  /** @type {Set<string>} */
  let open = new Set();

  /** @param {string} move */
  const newCell = (move) =>
    h("div", { class: "marks-cell", "data-cell": move, onclick: () => open.has(move) && onMove?.(move) });

  /**
   * @param {Scene} scene
   * @param {HTMLElement} cell
   * @param {number} row
   * @param {number} column
   */
  function showCell(scene, cell, row, column) {
    const move = `${row},${column}`;
    const letter = scene.cells[row]?.[column];
    const previewed = open.has(move);
    const seat = letter ? MARKS.indexOf(letter) : previewed ? (scene.seat ?? null) : null;
    const [last, winning] = [scene.lastMove === move, inWinningLine(scene, row, column)];
    for (const [name, on] of Object.entries({ open: previewed, preview: previewed, last, winning }))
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
    if (mark && last && before) animate(mark, STAMP, STAMP_MS);
  }

  return {
    element: grid.element,
    show(scene) {
      if (scene.cells.length !== rows.length) {
        rows = scene.cells.map((letters, row) => letters.map((_, column) => newCell(`${row},${column}`)));
        grid.shape(rows.length, rows.length);
        grid.lay(rows);
      }
      open = new Set(onMove ? scene.legalMoves : []);
      rows.forEach((cells, row) => cells.forEach((cell, column) => showCell(scene, cell, row, column)));
      stroke(scene);
    },
  };
}
