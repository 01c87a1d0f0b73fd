// Shows pending offers of a draw, takeback or rematch.

import { h } from "../lib/dom.js";
import { sideOf } from "./outcome.js";
import { button } from "../lib/controls.js";

/** @import {Match, Offers} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

/** @type {(keyof Offers)[]} */
export const OFFER_KINDS = ["draw", "takeback", "rematch"];

/**
 * @param {Match} match
 * @param {keyof Offers} kind one that has been offered
 * @returns {string}
 */
export function offerText(match, kind) {
  return `${sideOf(match, match.offers[kind][0] ?? 0)} ${kind === "takeback" ? "asks for" : "offers"} a ${kind}`;
}

/**
 * @param {MatchState} state
 * @param {keyof Offers} kind
 * @returns {HTMLElement | null} null unless there is such an offer
 */
export function openOffer(state, kind) {
  const { match, seat } = state;
  const agreed = match.offers[kind];
  if (agreed.length === 0 || seat === null) return null;
  /** @returns {Promise<void>} */
  const decline = () => state.command("decline", kind);
  const absent = match.seats.find((each) => kind === "rematch" && !each.connected && !agreed.includes(each.seat));
  const waiting = absent
    ? `${sideOf(match, absent.seat)} has left. Your offer stands while you stay.`
    : `Waiting for an answer to the ${kind}`;
  const content = agreed.includes(seat)
    ? [h("p", {}, waiting), button("Withdraw", decline, "small")]
    : [
        h("p", {}, offerText(match, kind)),
        button("Accept", () => state.command("offer", kind), "small primary"),
        button("Decline", decline, "small"),
      ];
  return h(
    "div",
    { class: agreed.includes(seat) ? "prompt" : "prompt urgent", role: "group", "aria-label": `Offer of a ${kind}` },
    content,
  );
}
