// Says how a match's rules differ from its game's usual ones, so that nobody joins it unawares.

import { nameOf } from "./format.js";

/** @import {MatchItem} from "./types.js" */

/** @type {Record<string, string>} */
export const LINE_NAMES = {
  horizontal: "Horizontal",
  vertical: "Vertical",
  diagonal: "Diagonal ╲",
  anti_diagonal: "Diagonal ╱",
};

/**
 * The size of the board, the length of a line and the variant are in the game's name already.
 * @param {MatchItem} match
 * @returns {string[]}
 */
export function customRules({ options, seats }) {
  const { variant, position, lines, pieces = {}, promotions, draws, first_seat } = options;
  const backRank = position?.split(" ")[0]?.split("/").at(-1) ?? "";
  const isShuffle =
    variant === "chess960" && position?.startsWith(`${backRank.toLowerCase()}/pppppppp/8/8/8/8/PPPPPPPP/`);
  const custom = Object.entries(pieces).map(([letter, moves]) => `${letter}=${moves}`);
  return [
    seats.length > 2 && `${seats.length} players`,
    position && (isShuffle ? `Start ${backRank}` : "Custom start"),
    lines &&
      lines.length < Object.keys(LINE_NAMES).length &&
      `Winning lines: ${lines.map((line) => (LINE_NAMES[line] ?? line).toLowerCase()).join(", ")}`,
    first_seat && `${nameOf(seats[first_seat]?.side ?? "")} moves first`,
    custom.length > 0 && `Custom pieces: ${custom.join(", ")}`,
    promotions && `Pawns promote to ${promotions.join(", ")}`,
    draws === "claim" && "Draws must be claimed",
  ].flatMap((rule) => rule || []);
}
