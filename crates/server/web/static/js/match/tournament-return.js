// Leads a player back to their tournament once their game there has ended.

import { button } from "../lib/controls.js";
import { timeText } from "../lib/countdown.js";
import { h } from "../lib/dom.js";
import { isOver } from "../lib/matches.js";
import { within } from "../lib/scope.js";
import { navigate } from "../shell/router.js";

/** @import {MatchState} from "./state.js" */

const RETURN_MS = 8000;

/**
 * Whoever looks back through the moves, or writes in the chat, stays.
 * @param {MatchState} state
 * @returns {HTMLElement} the buttons for when the game is over
 */
export function tournamentReturn(state) {
  const href = `/t/${state.match.tournament_id}`;
  const link = h("a", { class: "button primary", href }, "Back to the tournament");
  const element = h("div", { class: "match-buttons" }, link);
  state.onChange((before) => {
    if (state.seat === null || isOver(before) || !isOver(state.match)) return;
    const counting = within(state.signal);
    const timer = setTimeout(() => navigate(href), RETURN_MS);
    const time = link.appendChild(h("span", { "aria-hidden": "true" }, timeText(performance.now() + RETURN_MS)));
    const stay = element.appendChild(button("Stay", () => counting.abort()));
    counting.signal.addEventListener("abort", () => {
      clearTimeout(timer);
      time.remove();
      stay.remove();
    });
    addEventListener("input", () => counting.abort(), { signal: counting.signal });
    state.onChange(() => state.viewedPly !== null && counting.abort());
  });
  return element;
}
