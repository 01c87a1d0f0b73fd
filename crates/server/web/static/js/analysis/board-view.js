// Shows the analysis board, with the better move or the engine's next move drawn on it.

import { createBoard } from "../boards/board.js";
import { createHint } from "../boards/hint.js";
import { toastError } from "../lib/feedback.js";
import { isEngineOn } from "./engine-panel.js";

/** @import {Hint} from "../boards/hint.js" */
/** @import {AnalysisState} from "./state.js" */

/**
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
export function boardView(state) {
  const board = createBoard({ game: state.game, options: state.start.options, onMove });
  const showHint = createHint(state.game, board.element);

  /** @param {string} move */
  function onMove(move) {
    try {
      state.explore(state.current, [{ move, notation: move, seat: state.current.facts?.turn ?? 0 }]);
    } catch (error) {
      toastError(error);
    }
  }

  state.watch(() => {
    const { cells, step, facts, parent } = state.current;
    const isTried = state.retrying !== null && parent === state.retrying.parent;
    board.show({
      cells,
      legalMoves: isTried ? [] : (facts?.legal_moves ?? []),
      seat: facts?.turn ?? null,
      lastMove: step?.move,
      checkedSeat: step ? (/[+#]$/.test(step.notation) ? 1 - step.seat : null) : facts?.in_check ? facts.turn : null,
      line: facts?.result?.line,
      flipped: state.flipped,
    });
    showHint(hintOf(state), state.flipped);
  });
  return board.element;
}

/**
 * @param {AnalysisState} state
 * @returns {Hint | null}
 */
function hintOf({ current: { reviewed, evaluation, parent, cells }, retrying }) {
  if (retrying) return null;
  if (parent && reviewed?.judgement && reviewed.best)
    return { move: reviewed.best, kind: "better", cells: parent.cells };
  return evaluation?.best && isEngineOn() ? { move: evaluation.best, kind: "next", cells } : null;
}
