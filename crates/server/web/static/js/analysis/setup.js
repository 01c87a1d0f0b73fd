// Opens an analysis board on any game, from its start, a pasted position or a pasted PGN.

import { getGames, ruleFields } from "../home/rule-fields.js";
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { navigate } from "../shell/router.js";
import { analysisLink } from "./link.js";

/** @import {Options} from "../lib/types.js" */
/** @import {Game} from "../replay/game.js" */

/** A FEN has seven slashes in its first word, and no PGN does. */
const FEN = /^(fen:?\s*)?["']?(?<fen>([a-z\d]+\/){7}[^"']*)["']?$/is;

/** @returns {Promise<HTMLElement>} */
export async function setupForm() {
  const rules = ruleFields(await getGames(), { hasSide: false });
  const pasted = h("textarea", { name: "pasted", rows: 4, spellcheck: "false", autocapitalize: "off" });
  const open = async () => {
    const chosen = rules.read();
    const game = String(chosen.game);
    const { options, moves } = await readPasted(game, chosen.options, pasted.value.trim());
    // A fault is best shown here, beside what was typed. The reply also fixes a random start.
    const checked = await post(`/games/${game}/analysis`, { options }).catch((error) => {
      if (pasted.value.trim()) error.message = error.message.replace(/^(options\.)?position:/, "pasted:");
      throw error;
    });
    navigate(analysisLink({ game, options: checked.options }, { lines: moves.length > 0 ? [moves] : [] }));
  };
  return h(
    "div",
    { class: "card stack replay-upload" },
    h("h1", {}, "Analysis board"),
    h("p", { class: "muted" }, "Try moves for both sides, see what the engine thinks, and share it all as a link."),
    form(
      open,
      rules.common,
      field(
        "Position or PGN",
        pasted,
        "Leave it empty for the usual start. Chess takes a FEN, or the main line of one game of PGN.",
      ),
      h("details", {}, h("summary", {}, "More rules"), rules.advanced),
      h("button", { class: "button primary" }, "Open the board"),
    ),
    h(
      "p",
      { class: "muted" },
      "To choose a game from a PGN file, ",
      h("a", { href: "/replay" }, "replay the file"),
      ".",
    ),
  );
}

/**
 * @param {string} game
 * @param {Options} options
 * @param {string} text
 * @returns {Promise<{options: Options, moves: string[]}>}
 */
async function readPasted(game, options, text) {
  if (!text) return { options, moves: [] };
  const position = game === "chess" ? FEN.exec(text)?.groups?.fen : text;
  // Only Chess960 names its castling rights by file.
  const isShuffled = /[a-h]/i.test(position?.split(/\s+/)[2] ?? "") && (options.variant ?? "standard") === "standard";
  if (position)
    return {
      options: { ...options, position, ...(game === "chess" && isShuffled && { variant: "chess960" }) },
      moves: [],
    };
  const { games } = /** @type {{games: Game[]}} */ (await post("/pgn", new Blob([text])));
  const [first] = games;
  if (games.length > 1)
    throw new Error(`This PGN has ${games.length} games. Paste one, or replay the file and choose there.`);
  if (!first?.options || first.error)
    throw new Error(`This is not a FEN, and as PGN it cannot be read: ${first?.error ?? "it has no game"}`);
  return { options: first.options, moves: first.moves.map(({ move }) => move) };
}
