// Builds what the viewer of a game in progress should answer, or know of, next.

import { button } from "../lib/controls.js";
import { timeText } from "../lib/countdown.js";
import { h } from "../lib/dom.js";
import { openOffer } from "./offers.js";
import { sideOf } from "./outcome.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @returns {HTMLElement[]} the most pressing first, since a phone has room for one
 */
export function prompts(state) {
  const offers = state.isPlaying ? [openOffer(state, "draw"), openOffer(state, "takeback")] : [];
  const incoming = offers.filter((offer) => offer?.classList.contains("urgent"));
  const own = offers.filter((offer) => !incoming.includes(offer));
  return [proposal(state), earlierPosition(state), ...incoming, claim(state), ...own].flatMap((each) => each || []);
}

/**
 * @param {MatchState} state
 * @returns {number | null} the `performance.now()` time from which the viewer can claim the win
 */
export function claimableAt({ match, seat, isPlaying, awayAt }) {
  const { turn, clock, rated, moves } = match;
  if (!isPlaying || turn === null || turn === seat || typeof clock?.held_ms === "number") return null;
  return rated && !moves.some((move) => move.seat === turn) ? null : (awayAt[turn] ?? null);
}

/** @type {(text: Child | Child[], ...buttons: HTMLElement[]) => HTMLElement} */
const prompt = (text, ...buttons) => h("div", { class: "prompt" }, h("p", {}, text), buttons);

/**
 * @param {MatchState} state
 * @returns {HTMLElement | null}
 */
function proposal(state) {
  const { proposed } = state;
  if (proposed === null || state.viewedPly !== null) return null;
  return prompt(
    proposed.includes(",") ? `Row ${proposed.replace(",", ", column ")}` : `Column ${proposed}`,
    button("Play here", () => state.proposed && state.play(state.proposed), "small primary"),
    button("Cancel", () => state.propose(null), "small"),
  );
}

/**
 * @param {MatchState} state
 * @returns {HTMLElement | null}
 */
function earlierPosition(state) {
  if (state.viewedPly === null) return null;
  const text = state.mayMove ? "It is your turn, but this is an earlier position." : "This is an earlier position.";
  return prompt(
    text,
    button("Back to the game", () => state.view(Infinity), "small primary"),
  );
}

/**
 * @param {MatchState} state
 * @returns {HTMLElement | null}
 */
function claim(state) {
  const at = claimableAt(state);
  if (at === null) return null;
  const [left, isDue] = [`${sideOf(state.match, state.match.turn ?? 0)} has left.`, at <= performance.now()];
  const claimButton = button("Claim win", () => state.command("claim", "win"), "small");
  claimButton.disabled = !isDue;
  return prompt(isDue ? left : [`${left} You can claim the game in `, timeText(at), "."], claimButton);
}
