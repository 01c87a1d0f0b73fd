// Builds one match's row in a list.

import { customRules } from "../lib/rule-names.js";
import { gameIcon } from "../boards/icons.js";
import { h } from "../lib/dom.js";
import { timeAgo, clockName, gameName, signed } from "../lib/format.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MatchItem, Seat} from "../lib/types.js" */

/**
 * @typedef {object} RowSettings
 * @property {string | null} [viewerId] the player from whose point of view the match is shown
 * @property {Child} [state] in place of the status or result
 * @property {string | false} [note] about its players
 * @property {HTMLElement[]} [actions] buttons beside the link
 */

/**
 * @param {MatchItem} match
 * @param {RowSettings} [settings]
 * @returns {HTMLElement}
 */
export function matchRow(match, { viewerId, state, note, actions } = {}) {
  const own = match.seats.find((seat) => viewerId && (seat.player ?? seat.invited)?.id === viewerId);
  const link = h(
    "a",
    { href: `/m/${match.id}` },
    h("span", { class: "match-row-icon", "aria-hidden": "true" }, gameIcon(match.game)),
    h(
      "span",
      { class: "match-row-text" },
      h(
        "span",
        {},
        players(match, own),
        note && h("small", { class: note === "Online" ? "match-gain" : "muted" }, ` · ${note}`),
      ),
      " ",
      h("small", { class: "muted" }, settingsText(match)),
    ),
    " ",
    !actions && h("span", { class: "match-row-state" }, state ?? statusBadge(match, own)),
  );
  return h("li", { class: "match-row" }, link, actions);
}

/**
 * @param {MatchItem} match
 * @returns {string} such as "Chess · 3+2 · Rated"
 */
export function settingsText(match) {
  const taken = match.seats.filter((seat) => seat.player).length;
  const isFilling = match.status === "waiting" && match.seats.length > 2;
  const parts = [
    gameName(match),

    clockName(match.clock),
    match.rated ? "Rated" : "Casual",
    ...customRules(match),
    isFilling && `${taken} of ${match.seats.length} seated`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {MatchItem} match
 * @param {Seat | undefined} own
 * @returns {Child[]}
 */
function players(match, own) {
  const others = match.seats.filter((seat) => seat !== own && (seat.player ?? seat.invited));
  if (others.length === 0) return ["No opponent"];
  const between = own || match.status === "waiting" ? ", " : " vs ";
  return others.flatMap(({ player, invited }, index) => [
    index > 0 ? between : own && "vs ",
    h("bdi", {}, (player ?? invited)?.name),
    player && !player.bot_level && h("span", { class: "muted" }, ` ${player.bot ? "(bot) " : ""}${player.rating}`),
  ]);
}

/**
 * @param {MatchItem} match
 * @param {Seat | undefined} own
 * @returns {Child[]}
 */
function statusBadge(match, own) {
  const isWinner = own && match.result?.scores[own.seat] === 1;
  const change = own && match.result?.rating_changes?.[own.seat];
  return [
    h(
      "span",
      { class: isWinner ? "badge accent" : "badge" },
      outcome(match, own),
      typeof change === "number" && ` ${signed(change)}`,
    ),
    " ",
    match.ended_at && h("small", { class: "muted" }, timeAgo(match.ended_at)),
  ];
}

/**
 * @param {MatchItem} match
 * @param {Seat | undefined} own
 * @returns {Child}
 */
function outcome({ status, result, aborted, seats }, own) {
  if (aborted?.reason === "declined") return "Declined";
  if (!result) return status === "waiting" ? "Waiting" : status === "aborted" ? "Aborted" : "Playing";
  if (own) return ["Lost", "Draw", "Won"][Math.sign(result.scores[own.seat] ?? 0) + 1];
  return result.winner === null ? "Draw" : h("span", {}, h("bdi", {}, seats[result.winner]?.player?.name), " won");
}
