// Shows a live game as a small board that follows the play.

import { matchAfter } from "../../boardhall/match-events.js";
import { h } from "../lib/dom.js";
import { socket } from "../lib/socket.js";
import { settingsText } from "./match-row.js";

/** @import {Match, MatchItem} from "../lib/types.js" */

/** @typedef {{id: string, element: HTMLElement, isOver: boolean, stop: AbortController}} Preview */

/**
 * @param {MatchItem} match
 * @returns {Preview}
 */
export function preview(match) {
  const frame = h("div", { class: "home-board", "aria-hidden": "true" });
  const names = match.seats.flatMap(({ player }, index) => [index > 0 && " vs ", h("bdi", {}, player?.name)]);
  const link = h(
    "a",
    { href: `/m/${match.id}` },
    frame,
    h("span", {}, names),
    " ",
    h("small", { class: "muted" }, settingsText(match)),
  );
  const shown = { id: match.id, element: h("li", {}, link), isOver: false, stop: new AbortController() };
  const end = () => void (shown.isOver = true);
  follow(match, frame, end, shown.stop.signal).catch(end);
  return shown;
}

/**
 * @param {MatchItem} match
 * @param {HTMLElement} frame
 * @param {() => void} onEnd
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function follow({ id, game, options }, frame, onEnd, signal) {
  // The board code is loaded only when there is a game to show.
  const [{ createBoard }, { cellsOf }] = await Promise.all([
    import("../boards/board.js"),
    import("../boards/cells.js"),
  ]);
  if (signal.aborted) return;
  const board = createBoard({ game, options });
  frame.append(board.element);
  /** @type {Match | undefined} */
  let state;
  socket.watch(id, {
    onFrame(update) {
      const before = state;
      state = before ? matchAfter(before, update) : update.match;
      if (!state || state === before) return;
      board.show({
        cells: cellsOf(game, state.position),
        lastMove: state.moves.at(-1)?.move,
        line: state.result?.line,
      });
      if (state.turn === null) onEnd();
    },
    onError: onEnd,
    isPassive: true,
    signal,
  });
}
