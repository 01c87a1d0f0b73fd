// Shows the board and its move list, at the current position or an earlier one.

import { toast } from "../lib/feedback.js";
import { createBoard } from "../boards/board.js";
import { afterMove, cellsOf } from "../boards/cells.js";
import { currentBoardState } from "../boards/live.js";
import { createMoveList } from "../moves/list.js";

/** @import {BoardState} from "../boards/types.js" */
/** @import {Match} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @param {() => boolean} isFlipped
 * @returns {{board: HTMLElement, moves: HTMLElement, draw: () => void}}
 */
export function createBoardView(state, isFlipped) {
  const { game, options } = state.match;

  let isDrawing = false;
  const board = createBoard({
    game,
    options,
    onMove(move, isEasyToMiss) {
      if (isEasyToMiss && state.proposed !== move) state.propose(move);
      // A premove arrives in the middle of drawing, which must finish first.
      else if (isDrawing) queueMicrotask(() => state.play(move));
      else state.play(move);
    },
  });
  const list = createMoveList({
    signal: state.signal,
    onSelect: (ply) => state.view(ply),
  });

  /** @returns {void} */
  function draw() {
    const { match, viewedPly } = state;
    const isPast = viewedPly !== null && match.status === "in_progress";
    board.element.classList.toggle("past", isPast);
    isDrawing = true;
    board.show({
      ...(viewedPly === null ? currentBoardState(state) : boardStateAt(match, viewedPly)),
      seat: state.seat,
      isPast,
      proposed: state.proposed,
      flipped: isFlipped(),
    });
    isDrawing = false;
    list.show({ game, startPosition: match.start_position, moves: match.moves, ply: viewedPly ?? match.ply });
  }

  state.onChange((before, frame) => {
    const { match } = state;
    // Chat and presence must not disturb a piece that is being dragged.
    if (frame && frame.type !== "snapshot" && match.seq === before.seq) return;
    const isTakenBack = before.moves.some(({ move }, ply) => match.moves[ply]?.move !== move);
    if (isTakenBack && board.cancelPremove?.()) toast("Your premove was cancelled, as a move was taken back.");
    draw();
  });
  return { board: board.element, moves: list.element, draw };
}

/**
 * @param {Match} match
 * @param {number} ply
 * @returns {BoardState}
 */
function boardStateAt({ game, start_position, moves }, ply) {
  const played = moves.slice(0, ply);
  const last = played.at(-1);
  return {
    cells: played.reduce((cells, { move, seat }) => afterMove(game, cells, move, seat), cellsOf(game, start_position)),
    lastMove: last?.move,
    checkedSeat: last?.notation.endsWith("+") ? 1 - last.seat : null,
  };
}
