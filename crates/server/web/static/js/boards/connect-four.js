// Draws the Connect Four board, on which each column is one control.

import { fill, h } from "../lib/dom.js";
import { DISCS, landingRow } from "./cells.js";
import { animate, inWinningLine, winningStroke } from "./effects.js";
import { Grid, isEasyToMiss } from "./grid.js";
import { DISC_NAMES, drawDisc } from "./icons.js";

/** @import {Board, BoardSettings, Cells, BoardState} from "./types.js" */

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function connectFourBoard({ options, onMove }) {
  const grid = new Grid("connect-four-board", "Connect Four board", Boolean(onMove));
  const stroke = winningStroke(grid.element);
  /** @type {BoardState} */
  let boardState = { cells: [] };
  /** @type {HTMLElement[]} */
  let columns = [];
  grid.setSize(options.rows ?? 6, options.columns ?? 7);

  /** @param {number} column */
  const isOpen = (column) => Boolean(onMove && boardState.legalMoves?.includes(String(column)));

  /** @param {Cells} cells */
  function build(cells) {
    columns = (cells[0] ?? []).map((_, column) =>
      h(
        "div",
        {
          class: "connect-four-column",
          "data-column": column,
          onclick: (/** @type {MouseEvent} */ event) => isOpen(column) && onMove?.(String(column), isEasyToMiss(event)),
        },
        cells.map(() => h("div", { class: "connect-four-slot" })),
      ),
    );
    grid.setSize(cells.length, columns.length);
    grid.setCells([columns]);
    grid.showCoordinates(0, columns.length > 7 ? columns.length : 0);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} column
   * @param {boolean} mayFall
   */
  function showColumn(element, column, mayFall) {
    const landing = landingRow(boardState.cells, column);
    const isLast = boardState.lastMove === String(column);
    element.classList.toggle("open", isOpen(column));
    element.classList.toggle("proposed", boardState.proposed === String(column));
    element.querySelectorAll("div").forEach((slot, row) => {
      const letter = boardState.cells[row]?.[column];
      const previewed = row === landing && isOpen(column);
      const seat = letter ? DISCS.indexOf(letter) : previewed ? (boardState.seat ?? null) : null;
      const last = isLast && row === landing + 1;
      slot.classList.toggle("preview", previewed);
      slot.classList.toggle("last", last);
      slot.classList.toggle("winning", inWinningLine(boardState, row, column));
      const content = `${seat} ${previewed}`;
      if (slot.dataset.content === content) return;
      slot.dataset.content = content;
      fill(slot, seat !== null && drawDisc(seat));
      if (last && mayFall) drop(slot, row);
    });
    const discs = boardState.cells.flatMap((row) => DISC_NAMES[DISCS.indexOf(row[column] ?? ".")] ?? []).reverse();
    const stack = discs.length > 0 ? `from the bottom ${discs.join(", ")}` : "empty";
    const label = [`Column ${column}`, stack, landing < 0 && "full", isLast && "last move"].filter(Boolean).join(", ");
    grid.describe(element, { label, disabled: !isOpen(column) });
  }

  return {
    element: grid.element,
    show(next) {
      const sameSize = next.cells.length === boardState.cells.length && next.cells[0]?.length === columns.length;
      if (!sameSize) build(next.cells);
      boardState = next;
      columns.forEach((element, column) => showColumn(element, column, sameSize));
      stroke(boardState);
    },
  };
}

/**
 * Animates a fall from above the board, with one small bounce.
 * @param {HTMLElement} slot
 * @param {number} row
 */
function drop(slot, row) {
  const frames = [
    { transform: `translateY(${-100 * (row + 1)}%)`, easing: "cubic-bezier(0.4, 0, 1, 0.7)" },
    { transform: "none", offset: 0.7, easing: "ease-out" },
    { transform: "translateY(-12%)", offset: 0.85, easing: "ease-in" },
    { transform: "none" },
  ];
  animate(slot, frames, 170 * Math.sqrt(row + 1));
}
