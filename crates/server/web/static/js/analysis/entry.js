// Builds the buttons that lead from a match to its analysis board and its review.

import { post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { isOver, movesInTurn } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { navigate } from "../shell/router.js";
import { analysisLink } from "./link.js";

/** @import {Match} from "../lib/types.js" */

/**
 * @param {Match} match
 * @returns {boolean}
 */
export function isReviewable(match) {
  return isOver(match) && match.seats.length === 2 && match.moves.length > 0;
}

/**
 * A guest may still read a review that someone else has asked for.
 * @param {string} id a finished match's
 * @returns {HTMLElement}
 */
export function reviewButton(id) {
  return button("Review", async () => {
    if (session.player) await post(`/matches/${id}/review`);
    navigate(analysisLink({ match: id }, {}));
  });
}

/**
 * @param {Match} match
 * @param {number} ply
 * @returns {void}
 */
export function openAnalysis(match, ply) {
  const { id, game, options } = match;
  const lines = isOver(match) ? [] : [movesInTurn(match).map(({ move }) => move)];
  navigate(analysisLink(isOver(match) ? { match: id } : { game, options }, { lines, at: [0, ply] }));
}
