// Shows live games: a few as small boards that follow the play, and the rest as a list.

import { syncChildren } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ownSeat } from "../lib/matches.js";
import { preview } from "../shell/match-preview.js";
import { matchRow } from "../shell/match-row.js";
import { listCard } from "./list-card.js";
import { onLobby } from "./lobby.js";

/** @import {MatchItem} from "../lib/types.js" */
/** @import {Preview} from "../shell/match-preview.js" */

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
