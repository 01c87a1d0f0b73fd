// Writes and reads the address of an analysis board. Its moves are in the fragment, so the server keeps none of them.

/** @import {Options} from "../lib/types.js" */

/** @typedef {{match: string} | {game: string, options: Options}} Subject */
/**
 * @typedef {object} View
 * @property {string[][]} lines each from the start
 * @property {[number, number] | null} at the line on the board, and how many of its moves
 * @property {boolean | null} flipped
 * @property {number | null} retry the ply of the move that is being tried again
 */

/**
 * Each line is written as how many moves it shares with the one before, and then the rest.
 * @param {Subject} subject
 * @param {Partial<View>} view
 * @param {string[]} [played] the match's moves, which come before the first line
 * @returns {string}
 */
export function analysisLink(subject, { lines = [], at, flipped, retry }, played = []) {
  const query = "match" in subject ? subject : { game: subject.game, options: JSON.stringify(subject.options) };
  const fragment = new URLSearchParams();
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1] ?? played;
    const differsAt = line.findIndex((move, ply) => move !== before[ply]);
    const shared = differsAt < 0 ? line.length : differsAt;
    fragment.append("line", [shared, ...line.slice(shared)].join(" "));
  }
  if (typeof flipped === "boolean") fragment.set("flip", flipped ? "1" : "0");
  if (retry) fragment.set("retry", String(retry));
  if (at) fragment.set("at", at.join("-"));
  return `/analysis?${new URLSearchParams(query)}${String(fragment) && "#"}${fragment}`;
}

/**
 * @param {string} hash
 * @param {string[]} played
 * @returns {View}
 */
export function readView(hash, played) {
  const fragment = new URLSearchParams(hash.slice(1));
  /** @type {string[][]} */
  const lines = [];
  for (const text of fragment.getAll("line")) {
    const [shared, ...rest] = text.split(" ");
    lines.push([...(lines.at(-1) ?? played).slice(0, Number(shared)), ...rest]);
  }
  const at = /^(\d+)-(\d+)$/.exec(fragment.get("at") ?? "");
  return {
    lines,
    retry: Number(fragment.get("retry")) || null,

    at: at && [Number(at[1]), Number(at[2])],
    flipped: fragment.has("flip") ? fragment.get("flip") === "1" : null,
  };
}
