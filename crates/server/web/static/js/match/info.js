// Shows the match's settings, its spectator count and the viewer's tools.

import { customRules } from "../lib/rule-names.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { clockName, gameName } from "../lib/format.js";
import { button, redraw } from "../lib/controls.js";
import { soundToggle } from "../lib/sounds.js";

/** @import {MatchState} from "./state.js" */

const DOWNLOAD_MS = 60_000;

/**
 * @param {MatchState} state
 * @param {() => void} flip
 * @returns {HTMLElement}
 */
export function createInfo(state, flip) {
  const { id, game, clock, rated, tag } = state.match;
  const settingsText = [clockName(clock), rated ? "Rated" : "Casual", tag, ...customRules(state.match)]
    .filter(Boolean)
    .join(" · ");
  const details = h("p", { class: "muted" });
  /** @returns {void} */
  const draw = () => redraw(details, settingsText, state.spectators > 0 && ` · ${state.spectators}\u00a0watching`);
  state.onChange(draw);
  draw();
  const chessTools = [
    button("Flip board", flip, "small quiet"),
    button("Save PGN", () => downloadPgn(id), "small quiet"),
  ];
  return h(
    "div",
    { class: "match-info card" },
    h("h1", {}, gameName(state.match)),
    details,
    h("div", { class: "match-tools" }, soundToggle(), game === "chess" && chessTools),
  );
}

/**
 * A plain link would carry no token, which a private server needs.
 * @param {string} matchId
 * @returns {Promise<void>}
 */
async function downloadPgn(matchId) {
  try {
    const href = URL.createObjectURL(
      new Blob([await get(`/matches/${matchId}/pgn`)], { type: "application/x-chess-pgn" }),
    );
    h("a", { href, download: `boardhall-${matchId}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  } catch (error) {
    toastError(error);
  }
}
