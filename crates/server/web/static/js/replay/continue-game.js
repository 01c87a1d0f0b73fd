// Creates a new match that continues a recorded game.

import { levelField } from "../lib/bot-level.js";
import { h } from "../lib/dom.js";
import { field, formDialog } from "../lib/forms.js";
import { clockName } from "../lib/format.js";
import { requirePlayer } from "../shell/sign-in.js";
import { createMatch } from "../shell/create-match.js";

/** @import {ParsedGame} from "./game.js" */

const OPPONENTS = { unlisted: "A friend, by link", public: "Anyone in the hall", computer: "The computer" };
const CLOCKS = [
  null,
  { initial_ms: 180_000, increment_ms: 2000 },
  { initial_ms: 600_000, increment_ms: 0 },
  { initial_ms: 900_000, increment_ms: 10_000 },
];

/**
 * @param {ParsedGame} game
 * @param {number} ply how many of its moves to keep
 * @param {number} turn the seat to move after them
 * @returns {Promise<void>}
 */
export async function continueGame({ options, moves }, ply, turn) {
  if (!(await requirePlayer())) return;
  const played = moves.slice(0, ply);
  const last = played.at(-1);
  const level = levelField();
  const opponents = select("opponent", OPPONENTS);
  level.element.hidden = true;
  opponents.addEventListener("change", () => (level.element.hidden = opponents.value !== "computer"));
  /** @type {(values: Record<string, string>, closed: AbortSignal) => Promise<void>} */ const create = (
    { seat, clock, opponent },
    closed,
  ) => {
    const others = opponent === "computer" ? { bot_level: level.read() } : { visibility: opponent };
    const settings = { seat: Number(seat), clock: CLOCKS[Number(clock)] ?? null, ...others };
    return createMatch({ game: "chess", options, moves: played.map(({ move }) => move), ...settings }, closed);
  };
  await formDialog(
    "Continue from here",
    "Create match",
    create,
    h(
      "p",
      { class: "muted" },
      `An unrated game, ${last ? `after ${last.notation}` : "from the start"}, with ${turn ? "Black" : "White"} to move.`,
    ),
    field("Play as", select("seat", ["White", "Black"], turn)),
    field("Opponent", opponents),
    level.element,
    field("Clock", select("clock", CLOCKS.map(clockName))),
  );
}

/**
 * @param {string} name
 * @param {Record<string, string> | string[]} labels by value
 * @param {number} [chosen] an index
 * @returns {HTMLSelectElement}
 */
function select(name, labels, chosen = 0) {
  return h(
    "select",
    { name },
    Object.entries(labels).map(([value, label], index) => h("option", { value, selected: index === chosen }, label)),
  );
}
