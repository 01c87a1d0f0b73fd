// Where the match stands, and what the viewer can do about it.

import { h } from "../lib/dom.js";
import { confirmed } from "../lib/forms.js";
import { isRealTime } from "../lib/words.js";
import { isOver } from "./feed.js";
import { openOffer } from "./offers.js";
import { outcomeOf, sideOf } from "./outcome.js";
import { button, redraw } from "./parts.js";
import { waitingPanel } from "./waiting.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Feed} from "./feed.js" */

/**
 * @param {Feed} feed
 * @returns {HTMLElement}
 */
export function createPanel(feed) {
  const element = h("section", { class: "match-panel", "aria-label": "Game status" });
  /** @returns {void} */
  const draw = () =>
    redraw(
      element,
      (feed.match.status === "waiting" ? waitingPanel : isOver(feed.match) ? endedPanel : playingPanel)(feed),
    );
  feed.onChange(draw);
  draw();
  return element;
}

/**
 * @param {Feed} feed
 * @returns {Child[]}
 */
function playingPanel(feed) {
  const { match, seat, pending } = feed;
  const { clock, turn, offers } = match;
  if (turn === null) return [];
  const awaitsClocks = isRealTime(clock) && clock?.running === null;
  const headline = turn !== seat ? `${sideOf(match, turn)} to move` : pending ? "Sending your move…" : "Your turn";
  // Only an organiser can tag a match, and theirs are not aborted.
  const fate = match.tag ? "forfeited" : "aborted";
  const status = [
    h("h2", {}, headline, match.in_check && !pending && ", in check"),
    awaitsClocks &&
      h(
        "p",
        { class: "muted" },
        `Clocks start once everyone has moved. Without a prompt first move, the game is ${fate}.`,
      ),
  ];
  if (!feed.isPlaying) return status;

  /** @type {(mover: number | null) => boolean} */
  const hasMoved = (mover) => match.moves.some((move) => move.seat === mover);
  /** @type {(label: string, kind: "draw" | "takeback", isOpen: boolean) => HTMLElement} */
  const offerButton = (label, kind, isOpen) =>
    Object.assign(
      button(label, () => feed.command("offer", kind), "small"),
      { disabled: !isOpen || offers[kind].length > 0 },
    );
  const mayAbort = awaitsClocks || !match.seats.every((each) => hasMoved(each.seat));
  const isMoverAway =
    isRealTime(clock) && turn !== seat && !match.seats[turn]?.connected && (!match.rated || hasMoved(turn));
  return [
    ...status,
    h(
      "div",
      { class: "match-buttons" },
      mayAbort
        ? button("Abort", () => feed.command("abort"), "small")
        : !match.rated && offerButton("Takeback", "takeback", hasMoved(seat)),
      offerButton("Offer draw", "draw", true),
      match.options.draws === "claim" && button("Claim draw", () => feed.command("claim", "draw"), "small"),
      button("Resign", () => resign(feed), "small"),
    ),
    // Below the buttons, so that nothing arrives under a finger that was on its way to one of them.
    openOffer(feed, "draw"),
    openOffer(feed, "takeback"),
    isMoverAway &&
      h(
        "div",
        { class: "match-offer" },
        h("p", {}, `${sideOf(match, turn)} has left. If they stay away, you can claim the game.`),
        button("Claim win", () => feed.command("claim", "win"), "small"),
      ),
  ];
}

/**
 * @param {Feed} feed
 * @returns {Child[]}
 */
function endedPanel(feed) {
  const { match, seat } = feed;
  const { headline, cause } = outcomeOf(match, seat);
  const mayRematch =
    seat !== null && match.started_at !== null && !match.rematch_id && match.offers.rematch.length === 0;
  return [
    h("h2", { class: "match-result" }, headline),
    h("p", {}, cause),
    openOffer(feed, "rematch"),
    h(
      "div",
      { class: "match-buttons" },
      mayRematch && button("Rematch", () => feed.command("offer", "rematch"), "primary"),
      match.rematch_id && h("a", { class: "button primary", href: `/m/${match.rematch_id}` }, "Go to the rematch"),
      h("a", { class: "button", href: "/" }, "New game"),
    ),
  ];
}

/**
 * @param {Feed} feed
 * @returns {Promise<void>}
 */
async function resign(feed) {
  const consequence = feed.match.rated ? "You lose the game, and it counts for your rating." : "You lose the game.";
  if ((await confirmed("Resign this game?", consequence, "Resign")) && feed.isPlaying) await feed.command("resign");
}
