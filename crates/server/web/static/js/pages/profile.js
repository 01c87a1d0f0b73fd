// Shows a player's ratings, rating history and games.

import { save } from "../lib/download.js";
import { ROLES, isStaff } from "../lib/roles.js";
import { blockOrReport } from "../shell/safeguarding.js";
import { button } from "../lib/controls.js";
import { matchRow } from "../shell/match-row.js";
import { get } from "../lib/api.js";
import { hasCode } from "../lib/errors.js";
import { fill, h } from "../lib/dom.js";
import { load, notice, toast } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { nameOf, pluralise } from "../lib/format.js";
import { setTitle } from "../shell/title.js";
import { pagedList } from "./paged-list.js";
import { badge, panel, ratingText } from "./components.js";
import { ratingChart } from "./rating-chart.js";

/** @import {MatchItem, Player, Rating} from "../lib/types.js" */
/** @import {PageContext} from "../shell/router.js" */

const CHARTED_GAMES = 200;

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function showProfile({ root, id, signal }) {
  /** @type {Player} */
  let player;
  try {
    player = await get(`/players/${encodeURIComponent(id)}`, { signal });
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    setTitle("No such player");
    const why = h("p", {}, "They may have changed their name, or deleted their account.");
    return fill(
      root,
      notice(h("h1", {}, "There is no such player"), why, h("a", { href: "/leaderboards" }, "See the leaderboards")),
    );
  }
  setTitle(player.name);
  fill(
    root,
    h("div", { class: "stack pages-column" }, heading(player), ...ratings(player, signal), games(player, signal)),
  );
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function heading(player) {
  const action =
    player.id === session.player?.id
      ? h("a", { class: "button", href: "/account" }, "Your account")
      : h("a", { class: "button primary", href: `/?invite=${encodeURIComponent(player.name)}` }, "Invite to a game");
  return h(
    "div",
    { class: "pages-heading" },
    h(
      "div",
      { class: "row" },
      h("h1", {}, h("bdi", {}, player.name)),
      player.role !== "player" && h("span", { class: "badge accent" }, ROLES[player.role]),
      player.bot && badge("Bot"),
      player.online && h("span", { class: "badge accent" }, "Online"),
    ),
    h(
      "div",
      { class: "row" },
      action,
      session.player &&
        player.id !== session.player.id &&
        button("Block or report", async () => blockOrReport([player], await lastMatchWith(player))),
      isStaff() && h("a", { class: "button", href: `/admin?search=${encodeURIComponent(player.name)}` }, "Manage"),
    ),
  );
}

/**
 * Builds a tile for each rating and a chart of the selected one, which starts as the most played.
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
function ratings(player, signal) {
  const chart = h("div");
  const tiles = Object.entries(player.ratings)
    .sort(([, one], [, other]) => other.games - one.games)
    .map(([key, rating]) => {
      const tile = h("button", { class: "card pages-rating", type: "button" }, ratingSummary(key, rating));
      tile.addEventListener("click", () => {
        for (const other of tiles) other.setAttribute("aria-pressed", String(other === tile));
        fill(chart, ratingHistory(player, key, signal));
      });
      return tile;
    });
  tiles[0]?.click();
  return [h("div", { class: "pages-ratings", role: "group", "aria-label": "Ratings" }, tiles), chart];
}

/**
 * @param {string} key
 * @param {Rating} rating
 * @returns {HTMLElement[]}
 */
function ratingSummary(key, rating) {
  const record = [
    pluralise(rating.wins, "win"),
    pluralise(rating.draws, "draw"),
    pluralise(rating.losses, "loss", "losses"),
  ];
  return [
    h("span", {}, nameOf(key)),
    h("strong", {}, ratingText(rating)),
    h("small", { class: "muted" }, rating.games > 0 ? record.join(", ") : "No rated games"),
  ];
}

/**
 * @param {Player} player
 * @param {string} key a game, or a game and its variant
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function ratingHistory(player, key, signal) {
  const [game, variant] = key.split("/");
  const title = `${nameOf(key)} rating`;
  const content = h("div", { class: "stack" });
  load(content, async () => {
    const path = `/players/${player.id}/ratings/${game}`;
    const [{ items }, span] = await Promise.all([
      get(path, { query: { variant, limit: CHARTED_GAMES }, signal }),
      get(`${path}/span`, { query: { variant }, signal }),
    ]);
    return items.length > 0
      ? ratingChart(
          title,
          items.reverse(),
          { ...span, games: player.ratings[key]?.games },
          player.id === session.player?.id,
        )
      : notice(h("p", {}, "The chart begins with the first rated game."));
  });
  return panel(title, content);
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function games(player, signal) {
  const list = pagedList({
    read: (pagination) => get("/matches", { query: { player: player.id, ...pagination }, signal }),
    row: (/** @type {MatchItem} */ match) => matchRow(match, { viewerId: player.id }),
    rows: h("ul", { class: "pages-list" }),
    empty: () => [
      h(
        "p",
        {},
        Object.values(player.ratings).some((rating) => rating.games > 0) ? "Their games are private." : "No games yet.",
      ),
      player.id === session.player?.id && h("a", { href: "/" }, "Find an opponent"),
    ],
  });
  const download = button("Download PGN", () => downloadPgn(player, signal), "small");
  return h(
    "section",
    { class: "card stack", "aria-label": "Games" },
    h("div", { class: "pages-heading" }, h("h2", {}, "Games"), download),
    list,
  );
}

/**
 * A plain link would not carry the token that a private server needs.
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function downloadPgn(player, signal) {
  const pgn = await get(`/players/${player.id}/pgn`, { signal });
  if (!pgn.trim()) return toast("There are no finished games of chess to download.");
  save(new Blob([pgn], { type: "application/x-chess-pgn" }), `${player.name}.pgn`);
}

/**
 * @param {Player} player
 * @returns {Promise<string | undefined>} the viewer's latest game with them, whose chat is a report's likeliest evidence
 */
async function lastMatchWith(player) {
  /** @type {{items: MatchItem[]}} */
  const { items } = await get("/matches", { query: { player: session.player?.id } });
  return items.find(({ seats }) => seats.some((seat) => seat.player?.id === player.id))?.id;
}
