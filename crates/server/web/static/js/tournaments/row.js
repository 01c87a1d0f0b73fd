// Builds one tournament's row in a list.

import { gameIcon } from "../boards/icons.js";
import { h } from "../lib/dom.js";
import { pluralise } from "../lib/format.js";
import { dateText, settingsText } from "./text.js";

/** @import {Tournament} from "../lib/types.js" */

const STATES = { scheduled: "Open", running: "Playing", finished: "Finished", cancelled: "Cancelled" };

/**
 * @param {Tournament} tournament
 * @returns {HTMLElement}
 */
export function tournamentRow(tournament) {
  const { id, name, game, status, entry, entrants, starts_at, winner } = tournament;
  const state = status === "scheduled" && entry === "closed" ? "Soon" : STATES[status];
  const news = winner
    ? [" · ", h("bdi", {}, winner.name), " won"]
    : status === "scheduled" && starts_at && ` · ${dateText(starts_at)}`;
  const link = h(
    "a",
    { href: `/t/${id}` },
    h("span", { class: "match-row-icon", "aria-hidden": "true" }, gameIcon(game)),
    h(
      "span",
      { class: "match-row-text" },
      h("bdi", {}, name),
      " ",
      h("small", { class: "muted" }, `${settingsText(tournament)} · ${pluralise(entrants, "player")}`, news),
    ),
    " ",
    h(
      "span",
      { class: "match-row-state" },
      h("span", { class: tournament.ended_at ? "badge" : "badge accent" }, state),
    ),
  );
  return h("li", { class: "match-row" }, link);
}
