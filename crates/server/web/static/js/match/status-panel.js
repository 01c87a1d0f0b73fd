// Shows the match's status and the actions that the viewer can take.

import { h } from "../lib/dom.js";
import { confirmAction } from "../lib/forms.js";
import { isRealTime } from "../lib/format.js";
import { isOver } from "./state.js";
import { openOffer } from "./offers.js";
import { outcomeOf, sideOf } from "./outcome.js";
import { button, redraw } from "./controls.js";
import { waitingPanel } from "./waiting.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @returns {HTMLElement}
 */
export function createStatusPanel(state) {
  const element = h("section", { class: "match-panel", "aria-label": "Game status" });
  /** @returns {void} */
  const draw = () =>
    redraw(
      element,
      (state.match.status === "waiting" ? waitingPanel : isOver(state.match) ? endedPanel : playingPanel)(state),
    );
  state.onChange(draw);
  draw();
  return element;
}

/**
 * @param {MatchState} state
 * @returns {Child[]}
 */
function playingPanel(state) {
  const { match, seat, pending } = state;
  const { clock, turn, offers } = match;
  if (turn === null) return [];
  const isHeld = typeof clock?.held_ms === "number";
  const awaitsClocks = isRealTime(clock) && clock?.running === null && !isHeld;
  const headline = turn !== seat ? `${sideOf(match, turn)} to move` : pending ? "Sending your move…" : "Your turn";
  // Only an organiser can tag a match, and tagged matches are forfeited rather than aborted.
  const penalty = match.tag ? "forfeited" : "aborted";
  const status = [
    h("h2", {}, headline, match.in_check && !pending && ", in check"),
    isHeld &&
      h(
        "p",
        { class: "match-held", role: "status" },
        `The server was interrupted, so the clock is paused until ${turn === seat ? "it is ready" : `${sideOf(match, turn)} is back`}.`,
      ),
    awaitsClocks &&
      h(
        "p",
        { class: "muted" },
        `Clocks start once everyone has moved. Without a prompt first move, the game is ${penalty}.`,
      ),
  ];
  if (!state.isPlaying) return status;

  /** @type {(mover: number | null) => boolean} */
  const hasMoved = (mover) => match.moves.some((move) => move.seat === mover);
  /** @type {(label: string, kind: "draw" | "takeback", isOpen: boolean) => HTMLElement} */
  const offerButton = (label, kind, isOpen) =>
    Object.assign(
      button(label, () => state.command("offer", kind), "small"),
      { disabled: !isOpen || offers[kind].length > 0 },
    );
  const mayAbort = awaitsClocks || !match.seats.every((each) => hasMoved(each.seat));
  const isMoverAway =
    isRealTime(clock) && !isHeld && turn !== seat && !match.seats[turn]?.connected && (!match.rated || hasMoved(turn));
  return [
    ...status,
    h(
      "div",
      { class: "match-buttons" },
      mayAbort
        ? button("Abort", () => state.command("abort"), "small")
        : !match.rated && offerButton("Takeback", "takeback", hasMoved(seat)),
      offerButton("Offer draw", "draw", true),
      match.options.draws === "claim" && button("Claim draw", () => state.command("claim", "draw"), "small"),
      button("Resign", () => resign(state), "small"),
    ),
    // Offers go below the buttons, so that a new one never moves a button that is about to be pressed.
    openOffer(state, "draw"),
    openOffer(state, "takeback"),
    isMoverAway &&
      h(
        "div",
        { class: "match-offer" },
        h("p", {}, `${sideOf(match, turn)} has left. If they stay away, you can claim the game.`),
        button("Claim win", () => state.command("claim", "win"), "small"),
      ),
  ];
}

/**
 * @param {MatchState} state
 * @returns {Child[]}
 */
function endedPanel(state) {
  const { match, seat } = state;
  const { headline, cause } = outcomeOf(match, seat);
  const mayRematch =
    seat !== null && match.started_at !== null && !match.rematch_id && match.offers.rematch.length === 0;
  return [
    h("h2", { class: "match-result" }, headline),
    h("p", {}, cause),
    openOffer(state, "rematch"),
    h(
      "div",
      { class: "match-buttons" },
      mayRematch && button("Rematch", () => state.command("offer", "rematch"), "primary"),
      match.rematch_id && h("a", { class: "button primary", href: `/m/${match.rematch_id}` }, "Go to the rematch"),
      h("a", { class: "button", href: "/" }, "New game"),
    ),
  ];
}

/**
 * @param {MatchState} state
 * @returns {Promise<void>}
 */
async function resign(state) {
  const consequence = state.match.rated ? "You lose the game, and it counts for your rating." : "You lose the game.";
  if ((await confirmAction("Resign this game?", consequence, "Resign")) && state.isPlaying)
    await state.command("resign");
}
