// What a board shows for a match as it stands.

import { afterMove } from "./cells.js";

/** @import {LiveMatch} from "../../boardhall/live-match.js" */
/** @import {BoardState} from "./types.js" */

/**
 * @param {LiveMatch} live
 * @returns {BoardState}
 */
export function currentBoardState({ state: match, pending, mayMove, isPlaying }) {
  const cells = match.board;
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
