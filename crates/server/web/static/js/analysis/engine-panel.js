// Shows what the engine says of the position on the board, and asks it where no review has.

import { button, redraw, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { hasCode, messageOf } from "../lib/errors.js";
import { within } from "../lib/scope.js";
import { session } from "../lib/session.js";
import { requirePlayer } from "../shell/sign-in.js";
import { scoreText, stepsOf } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Evaluation} from "../lib/types.js" */
/** @import {AnalysisState} from "./state.js" */
/** @import {Position} from "./tree.js" */

/** Positions that are only stepped past cost the server nothing. */
const SETTLE_MS = 250;

let isOn = true;

/** @returns {boolean} */
export function isEngineOn() {
  return isOn;
}

/**
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
export function enginePanel(state) {
  const [score, details] = [h("div", { class: "analysis-score" }), h("div", { class: "analysis-line" })];
  const onOff = toggle("Engine", isOn, (isPressed) => {
    isOn = isPressed;
    state.notify();
  });
  /** @type {{position: Position, request: AbortController, error?: unknown} | null} */
  let asked = null;

  /** @param {Position} position */
  const evaluate = (position) => {
    const own = (asked = { position, request: within(state.signal), error: /** @type {unknown} */ (null) });
    setTimeout(async () => {
      if (own.request.signal.aborted) return;
      try {
        position.evaluation = await state.ask("evaluation", position, own.request.signal);
      } catch (error) {
        own.error = error;
      }
      if (!own.request.signal.aborted) state.notify();
    }, SETTLE_MS);
  };
  const askAgain = () => {
    asked = null;
    state.goTo(state.current);
  };

  /** @returns {[Child | Child[], Child | Child[]]} */
  const content = () => {
    const { current, retrying } = state;
    const result = current.facts?.result;
    const error = state.error ?? (isOn && !current.evaluation && asked?.error);
    if (error)
      return ["", [messageOf(error), ". ", !hasCode(error, "not_allowed") && button("Try again", askAgain, "small")]];
    if (result)
      return [h("strong", {}, result.winner === null ? "Draw" : `${state.sideName(result.winner)} has won`), ""];
    if (!isOn || retrying || !isJudged(state)) return ["", ""];
    if (current.evaluation) return [scoreView(state, current.evaluation), lineButton(state, current.evaluation)];
    return session.player ? ["Thinking…", ""] : ["", button("Sign in to ask the engine", requirePlayer, "small")];
  };

  state.watch(() => {
    const { current, retrying } = state;
    const isWanted =
      isOn && !retrying && session.player && isJudged(state) && !current.evaluation && !current.facts?.result;
    if (asked?.position !== current || !isWanted) {
      asked?.request.abort();
      asked = null;
      if (isWanted) evaluate(current);
    }
    const [above, below] = content();
    redraw(score, above);
    redraw(details, below);
  });
  return h(
    "section",
    { class: "analysis-engine", "aria-label": "Engine", "data-repeatable": true },
    score,
    isJudged(state) && onOff,
    details,
  );
}

/**
 * @param {AnalysisState} state
 * @returns {boolean}
 */
function isJudged({ start }) {
  return (start.options.players ?? 2) === 2;
}

/**
 * @param {AnalysisState} state
 * @param {Evaluation} evaluation
 * @returns {Child[]}
 */
function scoreView(state, evaluation) {
  return [
    h("strong", {}, scoreText(state, evaluation)),
    " ",
    h("span", { class: "badge" }, evaluation.exact ? "Proved" : "Estimate"),
  ];
}

/**
 * @param {AnalysisState} state
 * @param {Evaluation} evaluation
 * @returns {HTMLElement}
 */
function lineButton(state, evaluation) {
  // A button may outlive the position that it was drawn for, so it reads the state when it is pressed.
  const play = () => {
    const { current } = state;
    const seat = current.step ? 1 - current.step.seat : (state.start.turn ?? 0);
    if (current.evaluation) state.explore(current, stepsOf(current.evaluation, seat).slice(0, 1));
  };
  return button(`Best: ${evaluation.line_notation.join("  ")}`, play, "small quiet");
}
