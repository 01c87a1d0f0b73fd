// Shows live games: a few as small boards that follow the play, and the rest as a list.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { socket } from "../lib/socket.js";
import { isOwn } from "./lists.js";
import { matchRow, settingsText } from "./match-row.js";
import { syncChildren, startPolling, listCard } from "./polling.js";

/** @import {MatchItem, Page} from "../lib/types.js" */

/** @typedef {{id: string, element: HTMLElement, isOver: boolean, stop: AbortController}} Preview */

const LIVE_EVERY_MS = 15_000;
const MAX_BOARDS = 4;
const MAX_GAMES = 16;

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

  /** @param {Page<MatchItem>} page */
  const show = ({ items }) => {
    const matches = items.filter((match) => !isOwn(match));
    // A game keeps its board until it ends.
    for (const { isOver, stop } of previews) if (isOver) stop.abort();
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
  const fetch = () => get("/matches", { query: { status: "in_progress", limit: MAX_GAMES }, signal });
  startPolling({ fetch, show, fail: card.fail, everyMs: LIVE_EVERY_MS, signal });
  return card.element;
}

/**
 * @param {MatchItem} match
 * @returns {Preview}
 */
function preview(match) {
  const frame = h("div", { class: "home-board", inert: true });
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
  socket.watch(id, {
    onFrame(update) {
      const state = update.type === "moved" ? update : update.match;
      if (!state) return;
      board.show({
        cells: cellsOf(game, state.position),
        lastMove: state.move ?? state.moves.at(-1)?.move,
        line: state.result?.line,
      });
      if (state.turn === null) onEnd();
    },
    onError: onEnd,
    signal,
  });
}
