// Puts scores and judgements into words.

/** @import {Score} from "../lib/types.js" */
/** @import {AnalysisState} from "./state.js" */

export const JUDGEMENTS = {
  inaccuracy: { glyph: "?!", one: "an inaccuracy", many: "Inaccuracies" },
  mistake: { glyph: "?", one: "a mistake", many: "Mistakes" },
  blunder: { glyph: "??", one: "a blunder", many: "Blunders" },
};

/**
 * @param {AnalysisState} state
 * @param {Score} score
 * @returns {string} such as "+0.35", "Red 62%" or "Yellow wins in 4"
 */
export function scoreText(state, { win_percent, exact, centipawns, win_in }) {
  const leader = state.sideName(win_percent >= 50 ? 0 : 1);
  if (exact) return win_percent === 50 ? "Draw" : `${leader} wins${win_in ? ` in ${win_in}` : ""}`;
  const pawns = (centipawns ?? 0) / 100;
  if (state.game === "chess") return `${pawns > 0 ? "+" : pawns < 0 ? "−" : ""}${Math.abs(pawns).toFixed(2)}`;
  const percent = Math.min(Math.round(Math.max(win_percent, 100 - win_percent)), 99);
  return percent === 50 ? "Level" : `${leader} ${percent}%`;
}

/**
 * @param {AnalysisState} state
 * @param {string} notation
 * @returns {string} for the start of a sentence
 */
export function moveText({ game }, notation) {
  if (game === "connect_four") return `Column ${notation}`;
  return game === "tic_tac_toe" ? `Cell ${notation}` : notation;
}

/**
 * @param {Score} score
 * @param {number} seat
 * @returns {number}
 */
export function chancesOf({ win_percent }, seat) {
  return seat === 0 ? win_percent : 100 - win_percent;
}

/**
 * @param {{line: string[], line_notation: string[]}} best
 * @param {number} seat the one to move first
 * @returns {import("./tree.js").Step[]}
 */
export function stepsOf({ line, line_notation }, seat) {
  return line.map((move, index) => ({ move, notation: line_notation[index] ?? move, seat: (seat + index) % 2 }));
}
