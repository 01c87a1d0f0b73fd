// Shows the match's settings, its spectator count and the viewer's tools.

import { openAnalysis } from "../analysis/entry.js";
import { session } from "../lib/session.js";
import { blockOrReport } from "../shell/safeguarding.js";
import { confirmAction } from "../lib/forms.js";
import { callAsStaff, isStaff } from "../lib/roles.js";
import { isOver } from "../lib/matches.js";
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
    !tournament_id && tag?.replace(/^open challenge by .*/, "Open challenge"),
    ...customRules(state.match),
  ]
    .filter(Boolean)
    .join(" · ");
  const details = h("p", { class: "muted" });
  /** @type {(label: string, path: string, consequence: string) => HTMLElement} */
  const moderate = (label, path, consequence) =>
    button(
      label,
      async () =>
        (await confirmAction(`${label} this game?`, consequence, label)) &&
        callAsStaff("POST", `/matches/${id}/${path}`),
      "small quiet",
    );
  const stop = moderate("Stop", "abort", "It ends with no result.");
  const strike = moderate(
    "Void",
    "void",
    "It leaves the ladder, and its rating changes are taken back. This cannot be undone.",
  );
  const analyse = button(
    "Analysis board",
    () => openAnalysis(state.match, state.viewedPly ?? state.match.ply),
    "small quiet",
  );
  /** @returns {void} */
  const draw = () => {
    const { result, void: isVoid } = state.match;
    analyse.hidden = rated && state.seat !== null && !isOver(state.match);
    redraw(
      details,
      isVoid && h("strong", {}, "Void: this game does not count. "),
      settingsText,
      state.spectators > 0 && ` · ${state.spectators}\u00a0watching`,
    );
    [stop.hidden, strike.hidden] = [!isStaff() || isOver(state.match), !isStaff() || !result || isVoid];
  };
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
    h(
      "div",
      { class: "match-tools" },
      soundToggle(),
      game === "chess" && chessTools,
      analyse,
      safeguardingButton(state),
      stop,
      strike,
    ),
  );
}

/**
 * @param {MatchState} state
 * @returns {HTMLElement} for the other players, and anyone who has written in the chat
 */
function safeguardingButton(state) {
  const others = () => {
    const seated = state.match.seats.flatMap(({ player }) => (player && !player.bot_level ? [player] : []));
    const byId = new Map([...seated, ...state.authors.values()].map((player) => [player.id, player]));
    return [...byId.values()].filter(({ id }) => id !== session.player?.id);
  };
  const element = button("Block or report", () => blockOrReport(others(), state.match.id), "small quiet");
  const draw = () => (element.hidden = !session.player || others().length === 0);
  state.onChange(draw);
  draw();
  return element;
}
