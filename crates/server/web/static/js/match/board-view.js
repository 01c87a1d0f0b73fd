// Shows the board and its move list, at the current position or an earlier one.

import { createBoard } from "../boards/board.js";
import { afterMove, cellsOf } from "../boards/cells.js";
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
  /** @type {number | null} null follows the game */
  let viewedPly = null;
  let isDrawing = false;
  const board = createBoard({
    game,
    options,
    // A premove arrives in the middle of drawing, which must finish first.
    onMove: (move) => (isDrawing ? queueMicrotask(() => state.play(move)) : state.play(move)),
  });
  const list = createMoveList({
    signal: state.signal,
    onSelect: (ply) => {
      viewedPly = ply < state.match.ply ? ply : null;
      draw();
    },
  });

  /** @returns {void} */
  function draw() {
    const { match } = state;
    isDrawing = true;
    board.show({
      ...(viewedPly === null ? currentBoardState(state) : boardStateAt(match, viewedPly)),
      seat: state.seat,
      flipped: isFlipped(),
    });
    isDrawing = false;
    list.show({ game, startPosition: match.start_position, moves: match.moves, ply: viewedPly ?? match.ply });
  }

  state.onChange((before, frame) => {
    const { match } = state;
    // Chat and presence must not disturb a piece that is being dragged.
    if (frame && frame.type !== "snapshot" && match.seq === before.seq) return;
    // A player whose clock has started needs to see the real position.
    if (match.ply < before.ply || (match.ply > before.ply && state.mayMove)) viewedPly = null;
    draw();
  });
  return { board: board.element, moves: list.element, draw };
}

/**
 * @param {MatchState} state
 * @returns {BoardState}
 */
function currentBoardState({ match, pending, mayMove, isPlaying }) {
  const cells = cellsOf(match.game, match.position);
  if (pending)
    return {
      cells: afterMove(match.game, cells, pending.move, pending.seat),
      lastMove: pending.move,
      mayPremove: true,
    };
  const last = match.moves.at(-1);
  return {
    cells,
    legalMoves: mayMove ? match.legal_moves : [],
    mayPremove: isPlaying && !mayMove,
    lastMove: last?.move,
    checkedSeat: match.in_check ? (last ? 1 - last.seat : match.turn) : null,
    line: match.result?.line,
  };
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
