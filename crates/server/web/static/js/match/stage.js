// The board and its move list, showing the match now or at an earlier move.

import { createBoard } from "../boards/board.js";
import { afterMove, cellsOf } from "../boards/cells.js";
import { createMoveList } from "../moves/list.js";

/** @import {Scene} from "../boards/types.js" */
/** @import {Match} from "../lib/types.js" */
/** @import {Feed} from "./feed.js" */

/**
 * @param {Feed} feed
 * @param {() => boolean} isFlipped
 * @returns {{board: HTMLElement, moves: HTMLElement, draw: () => void}}
 */
export function createStage(feed, isFlipped) {
  const { game, options } = feed.match;
  /** @type {number | null} null follows the game */
  let viewedPly = null;
  let isDrawing = false;
  const board = createBoard({
    game,
    options,
    // A premove arrives in the middle of drawing, which must finish first.
    onMove: (move) => (isDrawing ? queueMicrotask(() => feed.play(move)) : feed.play(move)),
  });
  const list = createMoveList({
    signal: feed.signal,
    onSelect: (ply) => {
      viewedPly = ply < feed.match.ply ? ply : null;
      draw();
    },
  });

  /** @returns {void} */
  function draw() {
    const { match } = feed;
    isDrawing = true;
    board.show({
      ...(viewedPly === null ? sceneNow(feed) : sceneAt(match, viewedPly)),
      seat: feed.seat,
      flipped: isFlipped(),
    });
    isDrawing = false;
    list.show({ game, startPosition: match.start_position, moves: match.moves, ply: viewedPly ?? match.ply });
  }

  feed.onChange((before, frame) => {
    const { match } = feed;
    // Chat and presence must not disturb a piece that is being dragged.
    if (frame && frame.type !== "snapshot" && match.seq === before.seq) return;
    // A player whose clock has started needs to see the real position.
    if (match.ply < before.ply || (match.ply > before.ply && feed.mayMove)) viewedPly = null;
    draw();
  });
  return { board: board.element, moves: list.element, draw };
}

/**
 * @param {Feed} feed
 * @returns {Scene}
 */
function sceneNow({ match, pending, mayMove, isPlaying }) {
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
 * @returns {Scene}
 */
function sceneAt({ game, start_position, moves }, ply) {
  const played = moves.slice(0, ply);
  const last = played.at(-1);
  return {
    cells: played.reduce((cells, { move, seat }) => afterMove(game, cells, move, seat), cellsOf(game, start_position)),
    lastMove: last?.move,
    checkedSeat: last?.notation.endsWith("+") ? 1 - last.seat : null,
  };
}
