// One game of a file: its board, moves and tags, or why it could not be read.

import { createBoard } from "../boards/board.js";
import { afterMove, cellsOf } from "../boards/cells.js";
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { announce, load, notice } from "../lib/feedback.js";
import { nameOf } from "../lib/words.js";
import { createMoveList } from "../moves/list.js";
import { known, summaryOf, titleOf } from "./game.js";
import { playOn } from "./play-on.js";

/** @import {Game, ReadGame, Reading} from "./game.js" */
/** @typedef {{position: string, turn: number | null, in_check: boolean}} Start */

/**
 * Most games of a file share their start, so the server is asked about it once.
 * @type {{options: string, start: Start} | null}
 */
let latest = null;

/**
 * @param {Game} game
 * @param {Reading} reading its `ply` and `flipped` follow the board
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function gameViewer(game, reading, signal) {
  if ("error" in game) {
    const reason = notice(
      h("strong", {}, "This game could not be read"),
      h("p", { class: "problem", role: "alert" }, game.error),
    );
    return h("div", { class: "card replay-side" }, heading(game), reason, tagList(game));
  }
  const element = h("div");
  load(element, async () => stepper(game, await startOf(game, signal), reading, signal));
  return element;
}

/**
 * @param {ReadGame} game
 * @param {AbortSignal} signal
 * @returns {Promise<Start>}
 */
async function startOf({ options }, signal) {
  const key = JSON.stringify(options);
  if (latest?.options !== key)
    latest = { options: key, start: await post("/games/chess/analysis", { options }, { signal }) };
  return latest.start;
}

/**
 * @param {ReadGame} game
 * @param {Start} start
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function stepper(game, start, reading, signal) {
  const { options, moves } = game;
  // No move is ever offered, but only a board that takes moves can be explored by a screen reader.
  const board = createBoard({ game: "chess", options, onMove: () => {} });
  const list = createMoveList({ onSelect: goTo, signal });
  const playButton = h(
    "button",
    { class: "button primary", type: "button", onclick: () => playOn(game, reading.ply, turn()) },
    "Continue from here",
  );

  /** @returns {number} the seat to move */
  function turn() {
    const last = moves[reading.ply - 1];
    return last ? 1 - last.seat : Number(start.position.split(" ")[1] === "b");
  }

  /** @returns {void} */
  function draw() {
    const played = moves.slice(0, reading.ply);
    const last = played.at(-1);
    const isCheck = last ? /[+#]$/.test(last.notation) : start.in_check;
    board.show({
      cells: played.reduce(
        (cells, { move, seat }) => afterMove("chess", cells, move, seat),
        cellsOf("chess", start.position),
      ),
      lastMove: last?.move,
      checkedSeat: isCheck ? turn() : null,
      flipped: reading.flipped,
    });
    list.show({ game: "chess", startPosition: start.position, moves, ply: reading.ply });
    playButton.disabled = last ? last.notation.endsWith("#") : start.turn === null;
  }

  /**
   * @param {number} ply
   * @returns {void}
   */
  function goTo(ply) {
    reading.ply = ply;
    draw();
    const last = moves[ply - 1];
    announce(last ? `${last.seat ? "Black" : "White"}: ${last.notation}` : "The starting position");
  }

  /** @returns {void} */
  function flip() {
    reading.flipped = !reading.flipped;
    draw();
  }

  draw();
  const actions = h(
    "div",
    { class: "replay-actions" },
    h("button", { class: "button", type: "button", onclick: flip }, "Flip board"),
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
  const variant = "options" in game && game.options.variant !== "standard" && game.options.variant;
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
