// Picks the board for a game.

import { ChessBoard } from "./chess/board.js";
import { connectFourBoard } from "./connect-four.js";
import { genericBoard } from "./generic.js";
import { ticTacToeBoard } from "./tic-tac-toe.js";

/** @import {Board, BoardSettings} from "./types.js" */

/**
 * @param {BoardSettings} settings
 * @returns {Board}
 */
export function createBoard(settings) {
  if (settings.game === "chess") return new ChessBoard(settings);
  if (settings.game === "connect_four") return connectFourBoard(settings);
  if (settings.game === "tic_tac_toe") return ticTacToeBoard(settings);
  return genericBoard(settings);
}
