// A game that this client has no board for is still playable: its letters in a table, and a button for each legal move.

import { fill, h } from "../lib/dom.js";

/** @import {Board, BoardSettings} from "./types.js" */

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function plainBoard({ onMove }) {
  const element = h("div", { class: "plain-board stack", style: { "--aspect": 1 } });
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
