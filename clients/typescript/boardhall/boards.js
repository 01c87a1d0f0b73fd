// Reads a position as rows of letters, since a move's frame has no `board`.

/** @import {Board} from "./types.js" */

/**
 * @param {string} game
 * @param {string} position as the server writes it
 * @returns {Board | null} null for a game that is not built in
 */
export function boardOf(game, position) {
  if (game === "connect_four") return stackedBoard(position);
  if (game !== "chess" && game !== "tic_tac_toe") return null;
  const [placement = ""] = position.split(" ");
  const rows = placement.replace(/\d/g, (count) => ".".repeat(Number(count))).split("/");
  return rows.map((row) => [...row].map((letter) => (letter === "." ? null : letter)));
}

/**
 * @param {string} position `next seat|rows|column|column|…|`, each column bottom first
 * @returns {Board}
 */
function stackedBoard(position) {
  const [, height, ...columns] = position.replace(/\|$/, "").split("|");
  const rows = Number(height);
  return Array.from({ length: rows }, (_, row) => columns.map((seats) => "RY"[Number(seats[rows - 1 - row])] ?? null));
}
