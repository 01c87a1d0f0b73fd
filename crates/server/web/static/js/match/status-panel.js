// Shows the match's status and the actions that the viewer can take.

import { isReviewable, reviewButton } from "../analysis/entry.js";
import { button, redraw } from "../lib/controls.js";
import { timeText } from "../lib/countdown.js";
import { h } from "../lib/dom.js";
import { confirmAction } from "../lib/forms.js";
import { isOver } from "../lib/matches.js";
import { session } from "../lib/session.js";

import { openOffer } from "./offers.js";
import { outcomeOf, sideOf } from "./outcome.js";
import { claimableAt, prompts } from "./prompts.js";
import { tournamentReturn } from "./tournament-return.js";
import { waitingPanel } from "./waiting.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @returns {HTMLElement}
 */
export function createStatusPanel(state) {
  const element = h("section", { class: "match-panel", "aria-label": "Game status" });
  const [waiting, playEnded] = [waitingPanel(state), new AbortController()];
  const back = state.match.tournament_id ? tournamentReturn(state) : null;
  let claimTimer = 0;
  let shownOffer = "";

  /** @returns {void} */
  const draw = () => {
    const { match } = state;
    if (state.signal.aborted) return;
    if (match.status !== "waiting" && !state.isPlaying) playEnded.abort();
    redraw(
      element,
      match.status === "waiting"
        ? waiting()
        : isOver(match)
          ? endedPanel(state, back)
          : playingPanel(state, playEnded.signal),
    );

    clearTimeout(claimTimer);
    const untilClaim = (claimableAt(state) ?? 0) - performance.now();
    if (untilClaim > 0) claimTimer = setTimeout(draw, untilClaim + 1);

    // The viewer may have scrolled down to the chat.
    const offer = element.querySelector(".prompt.urgent");
    if (offer && offer.textContent !== shownOffer) offer.scrollIntoView({ block: "nearest" });
    shownOffer = offer?.textContent ?? "";
  };
  state.onChange(draw);
  session.addEventListener("update", draw, { signal: state.signal });
  draw();
  return element;
}

/**
 * @param {MatchState} state
 * @param {AbortSignal} playEnded
 * @returns {Child[]}
 */
function playingPanel(state, playEnded) {
  const { match, seat, pending } = state;
  if (match.turn === null) return [];
  const headline =
    match.turn !== seat ? `${sideOf(match, match.turn)} to move` : pending ? "Sending your move…" : "Your turn";
  const shown = prompts(state);
  return [
    h(
      "div",
      { class: "match-headline" },
      h("h2", {}, headline, match.in_check && !pending && ", in check"),
      clockNote(state, match.turn),
    ),
    state.isPlaying && playerButtons(state, playEnded),
    // They come last, so that a new one moves no button.
    shown.length > 0 && h("div", { class: "match-prompts" }, shown),
  ];
}

/**
 * @param {MatchState} state
 * @param {number} turn
 * @returns {HTMLElement | false}
 */
function clockNote({ match, seat, clockReceivedAt }, turn) {
  const { held_ms, first_move_in_ms } = match.clock ?? {};
  if (typeof held_ms === "number") {
    const until = turn === seat ? "it is ready" : `${sideOf(match, turn)} is back`;
    return h("p", { role: "status" }, `The server was interrupted, so the clock is paused until ${until}.`);
  }
  if (match.tournament_id && !match.clock && match.ply < 2)
    return h("p", { class: "muted" }, "With no first move soon, the game is forfeited.");
  return (
    first_move_in_ms !== undefined &&
    h(
      "p",
      { class: "muted" },
      `With no move, the game is ${match.organised ? "forfeited" : "aborted"} in `,
      timeText(clockReceivedAt + first_move_in_ms),
      ".",
    )
  );
}

/**
 * @param {MatchState} state
 * @param {AbortSignal} playEnded
 * @returns {HTMLElement}
 */
function playerButtons(state, playEnded) {
  const { match, seat } = state;
  /** @type {(mover: number | null) => boolean} */
  const hasMoved = (mover) => match.moves.some((move) => move.seat === mover);
  /** @type {(label: string, kind: "draw" | "takeback", isOpen: boolean) => HTMLElement} */
  const offerButton = (label, kind, isOpen) =>
    Object.assign(
      button(label, () => state.command("offer", kind), "small"),
      { disabled: !isOpen || match.offers[kind].length > 0 },
    );
  const hasBegun =
    match.clock?.first_move_in_ms === undefined && match.seats.every((each) => each.out || hasMoved(each.seat));
  const resign = async () => {
    const consequence = match.rated ? "You lose the game, and it counts for your rating." : "You lose the game.";
    if (await confirmAction("Resign this game?", consequence, "Resign", playEnded)) await state.command("resign");
  };
  return h(
    "div",
    { class: "match-buttons" },
    !hasBegun && !match.organised
      ? button("Abort", () => state.command("abort"), "small")
      : !match.rated && offerButton("Takeback", "takeback", hasMoved(seat)),
    offerButton("Offer draw", "draw", true),
    match.options.draws === "claim" && button("Claim draw", () => state.command("claim", "draw"), "small"),
    button("Resign", resign, "small"),
  );
}

/**
 * @param {MatchState} state
 * @param {HTMLElement | null} back to its tournament, in place of the usual buttons
 * @returns {Child[]}
 */
function endedPanel(state, back) {
  const { match, seat } = state;
  const { headline, cause } = outcomeOf(match, seat);
  const review = isReviewable(match) && reviewButton(match.id);
  const mayRematch =
    seat !== null && match.started_at !== null && !match.rematch_id && match.offers.rematch.length === 0;
  return [
    h("div", { class: "match-headline" }, h("h2", { class: "match-result" }, headline), h("p", {}, cause)),
    openOffer(state, "rematch"),
    back ??
      h(
        "div",
        { class: "match-buttons" },
        mayRematch && button("Rematch", () => state.command("offer", "rematch"), "primary"),
        match.rematch_id && h("a", { class: "button primary", href: `/m/${match.rematch_id}` }, "Go to the rematch"),
        review,
        h("a", { class: "button", href: "/" }, "New game"),
      ),
    back && review,
  ];
}
