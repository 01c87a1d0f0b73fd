// Names and draws each piece under a match's options.

import { svg } from "../../lib/dom.js";
import { DRAWINGS, ROYAL_KNIGHT, SHIELD } from "./piece-paths.js";
import { seatOf } from "./moves.js";

/** @import {Options} from "../../lib/types.js" */
/** @import {Drawing} from "./piece-paths.js" */
/** @typedef {{name: string, drawing?: Drawing}} Kind */

/** @type {Record<string, string>} */
const NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };

/** @type {Record<string, Record<string, Kind>>} */
const VARIANT_KINDS = {
  almost: { C: { name: "chancellor" } },
  amazon: { A: { name: "amazon" } },
  knightmate: { K: { name: "royal knight", drawing: ROYAL_KNIGHT }, M: { name: "commoner" } },
  nightrider: { N: { name: "nightrider", drawing: DRAWINGS.N } },
};

/**
 * A redefined letter loses its usual shape, which would suggest the wrong moves.
 * @param {string} letter
 * @param {Options} options
 * @returns {Kind}
 */
function kindOf(letter, { variant = "", pieces = {} }) {
  const capital = letter.toUpperCase();
  const name = NAMES[capital];
  const custom = Object.keys(pieces).some((key) => key.toUpperCase() === capital);
  const usual =
    name && !custom ? { name, drawing: DRAWINGS[capital] } : { name: capital === "K" ? "king" : `piece ${capital}` };
  return VARIANT_KINDS[variant]?.[capital] ?? usual;
}

/**
 * @param {string} letter
 * @param {Options} options
 * @returns {string} such as "knight"
 */
export function pieceName(letter, options) {
  return kindOf(letter, options).name;
}

/**
 * @param {string} letter upper case for White
 * @param {Options} [options]
 * @returns {SVGSVGElement}
 */
export function drawPiece(letter, options = {}) {
  const { drawing = SHIELD } = kindOf(letter, options);
  const { shapes, shade, lines } = drawing;
  return svg(
    "svg",
    { class: `chess-piece ${seatOf(letter) === 0 ? "white" : "black"}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    shapes.map((d) => svg("path", { d })),
    shade && svg("path", { class: "chess-shade", d: shade }),
    lines && svg("path", { class: "chess-lines", d: lines }),
    drawing === SHIELD && svg("text", { x: 50, y: 54 }, letter.toUpperCase()),
  );
}
