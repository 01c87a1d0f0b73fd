// Lists invitations, the player's own games, and the open games that anyone may join.

import { get, getPages, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { navigate } from "../shell/router.js";
import { matchRow } from "./match-row.js";
import { startPolling, listCard } from "./polling.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {Match, MatchItem, Page} from "../lib/types.js" */

const OPEN_EVERY_MS = 5000;
const OWN_EVERY_MS = 10_000;
const MAX_OPEN_GAMES = 30;
const MAX_OWN_GAMES = 200;

/**
 * @param {MatchItem} match
 * @returns {boolean}
 */
export function isOwn(match) {
  return match.seats.some(({ player }) => player && player.id === session.player?.id);
}

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function openGames(signal) {
  const card = listCard("Open games", "Nobody is waiting. Make a custom game, and others will see it here.");
  /** @type {(match: MatchItem) => HTMLElement} */
  const row = (match) => matchRow(match, { actions: [action("Join", () => join(match), refresh)] });
  const refresh = startPolling({
    /** @returns {Promise<Page<MatchItem>>} */
    fetch: () => get("/matches", { query: { status: "waiting", limit: MAX_OPEN_GAMES }, signal }),
    // The oldest comes first, so that a new game never moves a button that is about to be pressed.
    show: ({ items }) =>
      card.show(
        items
          .filter((match) => !isOwn(match))
          .reverse()
          .map(row),
      ),
    fail: card.fail,
    everyMs: OPEN_EVERY_MS,
    signal,
  });
  return card.element;
}

/**
 * @param {string} viewerId
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
export function ownGames(viewerId, signal) {
  const invitations = listCard("Invitations");
  const games = listCard("Your games", "You have no game under way.");
  /** @type {(match: Match) => boolean} */
  const isOwnTurn = ({ turn, seats }) => turn !== null && seats[turn]?.player?.id === viewerId;
  /** @type {(match: Match) => HTMLElement} */
  const invitation = (match) => {
    const accept = action("Accept", () => join(match), refresh);
    accept.classList.add("primary");
    return matchRow(match, {
      viewerId,
      actions: [accept, action("Decline", () => post(`/matches/${match.id}/abort`), refresh)],
    });
  };
  /** @type {(match: Match) => HTMLElement} */
  const game = (match) => {
    const state = isOwnTurn(match)
      ? h("span", { class: "badge home-turn" }, "Your turn")
      : h("span", { class: "badge" }, "Their turn");
    return matchRow(match, { viewerId, state: match.turn === null ? null : state });
  };
  const refresh = startPolling({
    /** @returns {Promise<Page<Match>>} */
    fetch: () => getPages("/me/matches", MAX_OWN_GAMES, { signal }),
    show({ items }) {
      invitations.show(items.filter((match) => !isOwn(match)).map(invitation));
      games.show(
        items
          .filter(isOwn)
          .sort((a, b) => Number(isOwnTurn(b)) - Number(isOwnTurn(a)))
          .map(game),
      );
    },
    fail: games.fail,
    everyMs: OWN_EVERY_MS,
    signal,
  });
  socket.on("invited", refresh, signal);
  socket.on("match_started", refresh, signal);
  return [invitations.element, games.element];
}

/**
 * @param {MatchItem} match
 * @returns {Promise<void>}
 */
async function join({ id }) {
  if (!(await ensureSignedIn())) return;
  await post(`/matches/${id}/join`);
  navigate(`/m/${id}`);
}

/**
 * Builds a button that ignores clicks while busy, and refreshes its list afterwards.
 * @param {string} label
 * @param {() => Promise<unknown>} act
 * @param {() => Promise<void>} refresh
 * @returns {HTMLElement}
 */
function action(label, act, refresh) {
  let isBusy = false;
  const onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    await act().catch(toastError);
    await refresh();
    isBusy = false;
  };
  return h("button", { class: "button small", type: "button", onclick }, label);
}
