// Shows live games: a few as small boards that follow the play, and the rest as a list.

import { syncChildren } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { matchAfter } from "../../boardhall/match-events.js";
import { socket } from "../lib/socket.js";
import { ownSeat } from "../lib/matches.js";
import { matchRow, settingsText } from "../shell/match-row.js";
import { listCard } from "./list-card.js";
import { onLobby } from "./lobby.js";

/** @import {Match, MatchItem} from "../lib/types.js" */

/** @typedef {{id: string, element: HTMLElement, isOver: boolean, stop: AbortController}} Preview */

const MAX_BOARDS = 4;

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function liveGames(signal) {
  const card = listCard("Live games", "No games to watch just now.");
  const boards = h("ul", { class: "home-boards" });
  card.element.lastElementChild?.before(boards);
  /** @type {Preview[]} */
  let previews = [];
  const stopAll = () => previews.forEach(({ stop }) => stop.abort());
  signal.addEventListener("abort", stopAll);
  document.addEventListener("visibilitychange", () => document.hidden && stopAll(), { signal });

  /** @param {MatchItem[]} items */
  const show = (items) => {
    const matches = items.filter((match) => ownSeat(match) === null);
    // A game keeps its board until it has ended, and has left the list.
    for (const { id, isOver, stop } of previews) if (isOver && !items.some((match) => match.id === id)) stop.abort();
    previews = previews.filter(({ stop }) => !stop.signal.aborted);
    const others = matches.filter((match) => !previews.some(({ id }) => id === match.id));
    previews.push(...others.splice(0, MAX_BOARDS - previews.length).map(preview));
    syncChildren(
      boards,
      previews.map(({ element }) => element),
    );
    card.show(
      others.map((match) => matchRow(match)),
      previews.length === 0,
    );
  };
  onLobby("live", show, signal);
  return card.element;
}

/**
 * @param {MatchItem} match
 * @returns {Preview}
 */
function preview(match) {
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
