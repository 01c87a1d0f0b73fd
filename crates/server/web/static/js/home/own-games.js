// Lists the player's invitations, their games under way, and the last few that have ended.

import { get, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { awaitsPresence, isInvited, isOver, ownSeat } from "../lib/matches.js";
import { ownMatches } from "../shell/own-matches.js";
import { listCard } from "./list-card.js";
import { matchRow } from "../shell/match-row.js";
import { join } from "./open-games.js";

/** @import {Match, MatchItem, Page} from "../lib/types.js" */

const FINISHED_SHOWN = 3;
const RECENT_READ = 20;

/**
 * @param {string} viewerId
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
export function ownGames(viewerId, signal) {
  const invitations = listCard("Invitations");
  invitations.element.classList.add("home-invitations");
  const games = listCard("Your games", "You have no game under way.");
  /** @type {(match: Match) => boolean} */
  const isOwnTurn = (match) => match.turn !== null && match.turn === ownSeat(match);

  /** @type {(match: Match) => HTMLElement} */
  const invitation = (match) => {
    const decline = () => post(`/matches/${match.id}/abort`);
    const actions = [button("Accept", () => join(match), "small primary"), button("Decline", decline, "small")];
    return matchRow(match, { viewerId, actions });
  };
  /** @type {(match: Match) => HTMLElement} */
  const game = (match) => {
    const call = isOwnTurn(match) ? "Your turn" : awaitsPresence(match) && "Ready";
    const badge = h("span", { class: call ? "badge home-turn" : "badge" }, call || "Their turn");
    return matchRow(match, { viewerId, state: call || match.turn !== null ? badge : null });
  };
  const draw = () => {
    if (!ownMatches.byId) return;
    const { all } = ownMatches;
    invitations.show(all.filter(isInvited).reverse().map(invitation));
    const own = all.filter((match) => !isInvited(match));
    games.show(own.sort((a, b) => Number(isOwnTurn(b)) - Number(isOwnTurn(a))).map(game));
  };
  ownMatches.addEventListener("change", draw, { signal });
  draw();
  return [invitations.element, games.element];
}

/**
 * @param {string} viewerId
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function finishedGames(viewerId, signal) {
  const card = listCard("Finished games");
  card.element.append(h("a", { href: `/p/${viewerId}` }, "All your games"));
  const read = () =>
    get("/matches", { query: { player: viewerId, limit: RECENT_READ }, signal }).then(
      (/** @type {Page<MatchItem>} */ { items, next_cursor }) => {
        const rows = items
          .filter(isOver)
          .slice(0, FINISHED_SHOWN)
          .map((match) => matchRow(match, { viewerId }));
        card.show(rows, rows.length === 0 && !next_cursor);
      },
      () => {},
    );
  ownMatches.addEventListener(
    "change",
    (event) => {
      const { match } = /** @type {CustomEvent} */ (event).detail ?? {};
      if (match && isOver(match)) read();
    },
    { signal },
  );
  read();
  return card.element;
}
