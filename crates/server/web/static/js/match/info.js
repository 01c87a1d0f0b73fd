// Shows the match's settings, its spectator count and the viewer's tools.

import { customRules } from "../lib/rule-names.js";
import { download } from "../lib/download.js";
import { h } from "../lib/dom.js";

import { clockName, gameName } from "../lib/format.js";
import { button, redraw } from "../lib/controls.js";
import { soundToggle } from "../lib/sounds.js";

/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @param {() => void} flip
 * @returns {HTMLElement}
 */
export function createInfo(state, flip) {
  const { id, game, clock, rated, tag, tournament_id } = state.match;
  const settingsText = [
    clockName(clock),
    rated ? "Rated" : "Casual",
    !tournament_id && tag,
    ...customRules(state.match),
  ]
    .filter(Boolean)
    .join(" · ");
  const details = h("p", { class: "muted" });
  /** @returns {void} */
  const draw = () => redraw(details, settingsText, state.spectators > 0 && ` · ${state.spectators}\u00a0watching`);
  state.onChange(draw);
  draw();
  const chessTools = [
    button("Flip board", flip, "small quiet"),
    button("Save PGN", () => download(`/matches/${id}/pgn`, `boardhall-${id}.pgn`), "small quiet"),
  ];
  return h(
    "div",
    { class: "match-info card" },
    h("h1", {}, gameName(state.match)),
    tournament_id && h("a", { href: `/t/${tournament_id}` }, h("bdi", {}, tag)),
    details,
    h("div", { class: "match-tools" }, soundToggle(), game === "chess" && chessTools),
  );
}
