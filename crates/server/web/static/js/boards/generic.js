// Draws a game that has no board of its own as a table of letters, with a button for each legal move.

import { fill, h } from "../lib/dom.js";

/** @import {Board, BoardSettings} from "./types.js" */

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function genericBoard({ onMove }) {
  const element = h("div", { class: "generic-board stack", style: { "--aspect": 1 } });
  return {
    element,
    show({ cells, legalMoves = [] }) {
      const rows = cells.map((row) =>
        h(
          "tr",
          {},
          row.map((letter) => h("td", {}, letter)),
        ),
      );
      const buttons = onMove
        ? legalMoves.map((move) =>
            h("button", { class: "button small", type: "button", onclick: () => onMove(move) }, move),
          )
        : [];
      fill(
        element,
        h("table", { "aria-label": "Board" }, h("tbody", {}, rows)),
        buttons.length > 0 && h("div", { class: "row", role: "group", "aria-label": "Legal moves" }, buttons),
      );
    },
  };
}
