// Declares the types of parsed PGN games, and formats their titles.

/** @import {Move, Options} from "../lib/types.js" */

/** @typedef {Record<string, string>} Tags */
/** @typedef {{tags: Tags, options: Options, moves: Move[]}} ParsedGame */
/** @typedef {{tags: Tags, options: Options | null, moves: Move[], error?: string}} Game with an error, it has the moves before that */

/**
 * This holds the open file and the viewer's position in it.
 * @typedef {object} ReplayState
 * @property {string} name
 * @property {Blob} file
 * @property {string} encoding
 * @property {boolean} hasBadBytes
 * @property {Game[]} games
 * @property {number} index
 * @property {number} ply
 * @property {boolean} flipped
 * @property {string} search
 */

/**
 * PGN writes question marks for what is unknown, as in the date `1858.??.??`.
 * @param {string | undefined} value
 * @returns {string} what is known, if anything
 */
export function known(value = "") {
  return value.trim().replace(/(^|\.)\?+(\.\?+)*$|^[-*]$/, "");
}

/**
 * @param {Game} game
 * @returns {string} with each name isolated, so that right-to-left letters reorder nothing
 */
export function titleOf({ tags }) {
  const [white, black] = [known(tags.White), known(tags.Black)];
  if (!white && !black) return known(tags.Event) || "Untitled game";
  return `\u2068${white || "White"}\u2069 – \u2068${black || "Black"}\u2069`;
}

/**
 * @param {Game} game
 * @returns {string} such as "1–0 · Paris · 1858"
 */
export function summaryOf({ tags }) {
  const result = known(tags.Result).replaceAll("1/2", "½").replace("-", "–");
  return [result, known(tags.Event), known(tags.Date)].filter(Boolean).join(" · ");
}
