// Lists the games that anyone may join, and who is online to be invited.

import { getPages, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { ownSeat } from "../lib/matches.js";
import { pageSignal } from "../lib/scope.js";
import { session } from "../lib/session.js";
import { navigate } from "../shell/router.js";
import { listCard } from "./list-card.js";
import { onLobby } from "./lobby.js";
import { matchRow } from "../shell/match-row.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {Lobby, MatchItem, PlayerRef} from "../lib/types.js" */

/** One player has at most this many, so a page of older games always gets past the viewer's own. */
const OLDER_GAMES = 100;

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function openGames(signal) {
  const card = listCard("Open games", "Nobody is waiting. Make a custom game, and others will see it here.");
  /** @type {Lobby["open"]} */
  let newest = { items: [], next_cursor: null, online: [] };
  let olderWanted = 0;
  let latestRead = 0;

  /** @type {(match: MatchItem) => HTMLElement} */
  const row = (match) => {
    const isKnown = newest.items.includes(match);
    const isOnline = match.seats.some(({ player }) => player && newest.online.includes(player.id));
    return matchRow(match, {
      note: isKnown && (isOnline ? "Online" : "Offline"),
      actions: [button("Join", () => join(match), "small")],
    });
  };
  const draw = async () => {
    const [read, { items, next_cursor: cursor }] = [++latestRead, newest];
    const isOthers = (/** @type {MatchItem} */ match) => ownSeat(match) === null;
    const most = Math.max(olderWanted, items.some(isOthers) ? 0 : OLDER_GAMES);
    const older =
      cursor && most > 0
        ? await getPages("/matches", most, { query: { status: "waiting", cursor }, signal })
        : { items: [], next_cursor: cursor };
    if (read !== latestRead) return;
    more.hidden = older.next_cursor === null;
    // The oldest comes first, so that a new game moves no other.
    const rows = [...items, ...older.items].filter(isOthers).reverse().map(row);
    card.show(rows, rows.length === 0 && more.hidden);
  };
  const showOlder = () => {
    olderWanted += OLDER_GAMES;
    return draw();
  };
  const more = button("Show older games", showOlder, "small quiet");
  more.hidden = true;
  card.list.before(more);
  onLobby(
    "open",
    (open) => {
      newest = open;
      draw().catch(toastError);
    },
    signal,
  );
  return card.element;
}

/**
 * @param {(name: string) => unknown} invite
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function onlinePlayers(invite, signal) {
  const card = listCard("Online now");
  card.list.classList.add("home-players");
  /** @type {(player: PlayerRef) => HTMLElement} */
  const row = ({ name }) =>
    h(
      "li",
      {},
      h(
        "button",
        { class: "button small", type: "button", "aria-label": `Invite ${name}`, onclick: () => invite(name) },
        h("bdi", {}, name),
      ),
    );
  onLobby(
    "online",
    ({ players, has_more }) => {
      const others = players.filter(({ id }) => id !== session.player?.id).map(row);
      card.show(has_more ? [...others, h("li", { class: "muted" }, "and more")] : others);
    },
    signal,
  );
  return card.element;
}

/**
 * @param {MatchItem} match
 * @returns {Promise<void>}
 */
export async function join({ id }) {
  if (!(await ensureSignedIn())) return;
  const page = pageSignal();
  await post(`/matches/${id}/join`);
  // On another page, the game is announced like any other.
  if (!page.aborted) navigate(`/m/${id}`);
}
