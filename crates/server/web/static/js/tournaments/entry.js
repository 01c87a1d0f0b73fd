// Tells the viewer where they stand in a tournament, and lets them enter or withdraw.

import { session } from "../lib/session.js";
import { button, redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";

import { confirmAction } from "../lib/forms.js";
import { requirePlayer } from "../shell/sign-in.js";
import { pointsText } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Standing, Tournament} from "../lib/types.js" */
/** @import {TournamentState} from "./state.js" */

/** @type {Record<string, string>} */
const WITHDRAWALS = {
  player: "You have withdrawn.",
  organiser: "The organiser has withdrawn you.",
  no_show: "You missed two games in a row, so you were withdrawn.",
  removed: "You were withdrawn.",
};

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
export function entryPanel(state) {
  const element = h("section", { class: "row tournament-entry", "aria-label": "Your place" });
  state.onChange(() => redraw(element, content(state)));
  return element;
}

/**
 * @param {Tournament} tournament
 * @returns {boolean}
 */
export function takesEntries({ status, format }) {
  return status === "scheduled" || (status === "running" && (format === "swiss" || format === "arena"));
}

/**
 * @param {TournamentState} state
 * @returns {Child[]}
 */
function content(state) {
  const { own, tournament } = state;
  const isPause = tournament.format === "arena" && tournament.status === "running";
  const join = async () => (await requirePlayer()) && state.command("POST", "/join");
  if (own === undefined) return [];
  if (own === null) {
    if (!takesEntries(tournament)) return [];
    if (tournament.group && session.player && session.player.group?.toLowerCase() !== tournament.group.toLowerCase())
      return [h("p", { class: "muted" }, `This tournament is for ${tournament.group}.`)];
    return tournament.entry === "open"
      ? [button("Join", join, "primary")]
      : [h("p", { class: "muted" }, "The organiser enters the players.")];
  }
  if (tournament.ended_at) return [tournament.status === "finished" && h("p", {}, placeText(own, tournament))];
  const board = own.match_id && h("a", { class: "button primary", href: `/m/${own.match_id}` }, "Go to your game");
  if (own.withdrawn) {
    const mayReturn = takesEntries(tournament) && own.withdrawn !== "organiser";
    const text = isPause && own.withdrawn === "player" ? "You have paused." : WITHDRAWALS[own.withdrawn];
    return [h("p", {}, text), board, mayReturn && button(isPause ? "Resume" : "Rejoin", join, "primary")];
  }
  if ((own.tiebreaks.round_reached ?? Infinity) < tournament.round) return [h("p", {}, "You have been knocked out.")];
  const text = tournament.status === "scheduled" ? "You are in." : placeText(own, tournament);
  return [
    h("p", {}, text, " ", !board && nextText(own, tournament)),
    board,
    button(isPause ? "Pause" : "Withdraw", () => withdraw(state), "small"),
  ];
}

/**
 * @param {Standing} own
 * @param {Tournament} tournament
 * @returns {string}
 */
function placeText({ rank, points }, { format, entrants, ended_at }) {
  if (format === "knockout") return ended_at ? `Your place: ${rank} of ${entrants}.` : "";
  return `Your place: ${rank} of ${entrants}, with ${pointsText(points)} ${points > 0 && points <= 1 ? "point" : "points"}.`;
}

/**
 * @param {Standing} own
 * @param {Tournament} tournament
 * @returns {string}
 */
function nextText({ results }, { venue, format, round, rounds }) {
  const latest = results[round - 1];
  if (format !== "arena" && latest && typeof latest.opponent !== "number") return "You have no game in this round.";
  if (venue === "board")
    return latest?.points === null ? "Find your board under Pairings." : "Your opponent will be under Pairings.";
  return round === rounds && round > 0 && format !== "knockout"
    ? "The last games are being played."
    : "You will be taken to your board.";
}

/**
 * @param {TournamentState} state
 * @returns {Promise<void>}
 */
async function withdraw(state) {
  const isFinal = !takesEntries(state.tournament);
  if (
    isFinal &&
    !(await confirmAction("Withdraw?", "You forfeit the games that are left, and cannot come back.", "Withdraw"))
  )
    return;
  await state.command("POST", "/withdraw");
}
