// Shows one game's board, moves and tags, or why it could not be read.

import { analysisLink } from "../analysis/link.js";
import { navigate } from "../shell/router.js";
import { createBoard } from "../boards/board.js";
import { afterMove, cellsOf } from "../boards/cells.js";
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { announce, notice } from "../lib/feedback.js";
import { nameOf } from "../lib/format.js";
import { createMoveList } from "../moves/list.js";
import { known, summaryOf, titleOf } from "./game.js";
import { continueGame } from "./continue-game.js";

/** @import {Game, ParsedGame, ReplayState} from "./game.js" */
/** @typedef {{position: string, turn: number | null, in_check: boolean}} Start */

/**
 * Most games in a file share a start position, so the last one is cached.
 * @type {{options: string, start: Start} | null}
 */
let cached = null;

/**
 * @param {Game} game
 * @param {ReplayState} replay its `ply` and `flipped` follow the board
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
export async function gameViewer(game, replay, signal) {
  const { options, moves, error } = game;
  const reason = error && h("p", { class: "form-error", role: "alert" }, error);
  if (!options || (error && moves.length === 0)) {
    const why = notice(h("strong", {}, "This game could not be read"), reason);
    return h("div", { class: "card replay-side" }, heading(game), why, tagList(game));
  }
  const readable = { ...game, options };
  if (reason) reason.prepend("This game is shown as far as it could be read. The fault is on ");
  return h(
    "div",
    { class: "stack" },
    reason || null,
    gameBoard(readable, await startOf(readable, signal), replay, signal),
  );
}

/**
 * @param {ParsedGame} game
 * @param {AbortSignal} signal
 * @returns {Promise<Start>}
 */
async function startOf({ options }, signal) {
  const key = JSON.stringify(options);
  if (cached?.options !== key)
    cached = { options: key, start: await post("/games/chess/analysis", { options }, { signal }) };
  return cached.start;
}

/**
 * @param {ParsedGame} game
 * @param {Start} start
 * @param {ReplayState} replay
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function gameBoard(game, start, replay, signal) {
  const { options, moves } = game;
  // No move is ever offered, but only a board that takes moves can be explored by a screen reader.
  const board = createBoard({ game: "chess", options, onMove: () => {} });
  const list = createMoveList({ onSelect: goTo, signal });
  const playButton = h(
    "button",
    { class: "button primary", type: "button", onclick: () => continueGame(game, replay.ply, turn()) },
    "Continue from here",
  );

  /** @returns {number} the seat to move */
  function turn() {
    const last = moves[replay.ply - 1];
    return last ? 1 - last.seat : Number(start.position.split(" ")[1] === "b");
  }

  /** @returns {void} */
  function draw() {
    const played = moves.slice(0, replay.ply);
    const last = played.at(-1);
    const isCheck = last ? /[+#]$/.test(last.notation) : start.in_check;
    board.show({
      cells: played.reduce(
        (cells, { move, seat }) => afterMove("chess", cells, move, seat),
        cellsOf("chess", start.position),
      ),
      lastMove: last?.move,
      checkedSeat: isCheck ? turn() : null,
      flipped: replay.flipped,
    });
    list.show({ game: "chess", startPosition: start.position, moves, ply: replay.ply });
    playButton.disabled = last ? last.notation.endsWith("#") : start.turn === null;
  }

  /**
   * @param {number} ply
   * @returns {void}
   */
  function goTo(ply) {
    replay.ply = ply;
    draw();
    const last = moves[ply - 1];
    announce(last ? `${last.seat ? "Black" : "White"}: ${last.notation}` : "The starting position");
  }

  /** @returns {void} */
  function flip() {
    replay.flipped = !replay.flipped;
    draw();
  }

  /** @returns {void} */
  function analyse() {
    const lines = [moves.map(({ move }) => move)];
    navigate(analysisLink({ game: "chess", options }, { lines, at: [0, replay.ply], flipped: replay.flipped }));
  }

  draw();
  const actions = h(
    "div",
    { class: "replay-actions" },
    h("button", { class: "button", type: "button", onclick: flip }, "Flip board"),
    h("button", { class: "button", type: "button", onclick: analyse }, "Analyse"),
    playButton,
  );
  return h(
    "div",
    { class: "replay-game" },
    h("div", { class: "replay-board" }, board.element),
    h("div", { class: "card replay-side" }, heading(game), list.element, actions, tagList(game)),
  );
}

/**
 * @param {Game} game
 * @returns {HTMLElement}
 */
function heading(game) {
  const variant = game.options?.variant !== "standard" && game.options?.variant;
  return h(
    "div",
    { class: "replay-heading" },
    h("h2", {}, titleOf(game)),
    h("p", { class: "muted" }, variant && [h("span", { class: "badge" }, nameOf(variant)), " "], summaryOf(game)),
  );
}

/**
 * @param {Game} game
 * @returns {HTMLElement | false}
 */
function tagList({ tags }) {
  const rows = Object.entries(tags).flatMap(([name, value]) =>
    known(value) ? [h("dt", {}, name), h("dd", {}, value)] : [],
  );
  return (
    rows.length > 0 && h("details", { class: "replay-tags" }, h("summary", {}, "Tags"), h("dl", { tabindex: 0 }, rows))
  );
}
