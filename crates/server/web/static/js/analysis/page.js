// Lays out the analysis board, and keeps its address in step with it.

import { button } from "../lib/controls.js";
import { copyField } from "../lib/copy-field.js";
import { fill, h } from "../lib/dom.js";
import { announce } from "../lib/feedback.js";
import { gameName } from "../lib/format.js";
import { dialog } from "../lib/forms.js";
import { SITE, pagePath, withPrefix } from "../lib/paths.js";
import { createSteps } from "../moves/steps.js";
import { navigate } from "../shell/router.js";
import { setTitle } from "../shell/title.js";
import { boardView } from "./board-view.js";
import { enginePanel } from "./engine-panel.js";
import { isReviewable } from "./entry.js";
import { slimGraph } from "./graph.js";
import { moveTree } from "./move-tree.js";
import { openBoard } from "./open.js";
import { retryPanel } from "./retry.js";
import { reviewPanel } from "./review-panel.js";
import { setupForm } from "./setup.js";

/** @import {PageContext} from "../shell/router.js" */
/** @import {AnalysisState} from "./state.js" */

/** Safari refuses more than 100 changes of address in 30 seconds. */
const SAVE_EVERY_MS = 400;

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function analysisPage({ root, query, signal }) {
  setTitle("Analysis board");
  if (!query.has("match") && !query.has("game")) return fill(root, await setupForm());
  addEventListener("hashchange", () => navigate(location.href, { replace: true }), { signal });
  const state = await openBoard(query, location.hash, signal);
  const { match } = state;
  const board = boardView(state);
  const steps = createSteps((ply) => state.goTo(state.current.line()[ply] ?? state.root), signal);
  let shown = state.current;
  state.watch(() => {
    const { current } = state;
    steps.show({ ply: current.ply, length: current.line().length - 1 });
    if (current !== shown)
      announce(
        current.step ? `${state.sideName(current.step.seat)}: ${current.step.notation}` : "The starting position",
      );
    shown = current;
  });
  keepAddress(state);
  fill(
    root,
    h(
      "div",
      { class: "analysis", style: { "--aspect": board.style.getPropertyValue("--aspect") || 1 } },
      h("div", { class: "analysis-board" }, board),
      h(
        "div",
        { class: "card analysis-side" },
        slimGraph(state),
        steps.element,
        retryPanel(state),
        enginePanel(state),
        moveTree(state),
      ),
      h(
        "div",
        { class: "stack analysis-more" },
        match && isReviewable(match) && reviewPanel(state, match),
        tools(state),
      ),
    ),
  );
}

/**
 * Reloading, signing in and coming back then lose nothing.
 * @param {AnalysisState} state
 * @returns {void}
 */
function keepAddress(state) {
  let timer = 0;
  const save = () => {
    timer = 0;
    if (!state.signal.aborted && pagePath() === "/analysis") history.replaceState(null, "", withPrefix(state.link()));
  };
  state.watch(() => void (timer ||= setTimeout(save, SAVE_EVERY_MS)));
}

/**
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
function tools(state) {
  const { match, game, start } = state;
  const flip = () => {
    state.flipped = !state.flipped;
    state.notify();
  };
  const share = () =>
    dialog("Share this board", () => [
      h("p", { class: "muted" }, "The link holds every variation, and opens at this move."),
      copyField(SITE + state.link(), "Link"),
      state.current.facts && copyField(state.current.facts.position, "Position"),
    ]);
  const remove = button("Delete from here", () => state.deleteCurrent(), "small");
  state.watch(() => void (remove.disabled = state.current.wasPlayed || !state.current.parent));
  const names = match?.seats.map(({ player, seat }) => [
    seat > 0 && " – ",
    h("bdi", {}, player?.name ?? state.sideName(seat)),
  ]);
  return h(
    "div",
    { class: "card stack" },
    h("h1", {}, gameName({ game, options: start.options })),
    match && h("a", { href: `/m/${match.id}` }, names?.flat()),
    h(
      "div",
      { class: "analysis-buttons" },
      button("Share", share, "small"),
      game === "chess" && button("Flip board", flip, "small"),
      remove,
      h("a", { class: "button small", href: "/analysis" }, "New board"),
    ),
  );
}
