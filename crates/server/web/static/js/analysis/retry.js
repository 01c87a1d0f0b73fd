// Says what was wrong with a marked move, and lets its player look for a better one.

import { button, redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { hasCode } from "../lib/errors.js";
import { session } from "../lib/session.js";
import { chancesOf, JUDGEMENTS, moveText, stepsOf } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {AnalysisState} from "./state.js" */
/** @import {Position} from "./tree.js" */

/** A move that loses fewer points of winning chances than this would not have been marked. */
const GOOD_ENOUGH = 5;

/**
 * @param {AnalysisState} state
 * @param {number | undefined} seat
 * @returns {Position[]} those that the seat's marked moves led to
 */
export function markedMoves(state, seat) {
  return state.root.line().filter(({ reviewed, step }) => reviewed?.judgement && step?.seat === seat);
}

/**
 * @param {AnalysisState} state
 * @param {Position} marked
 * @returns {void}
 */
export function tryAgain(state, marked) {
  state.retrying = marked;
  state.goTo(marked.parent ?? marked);
  revealBoard();
}

/**
 * After the last, it goes round to the first.
 * @param {AnalysisState} state
 * @param {Position[]} positions in the order of play
 * @returns {void}
 */
export function goToNextOf(state, positions) {
  state.goTo(positions.find(({ ply }) => ply > state.current.ply) ?? positions[0] ?? state.root);
}

/** @returns {void} */
export function revealBoard() {
  document.querySelector(".analysis-board")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
export function retryPanel(state) {
  const [text, actions] = [h("p", { role: "status" }), h("div", { class: "analysis-buttons" })];
  const element = h("section", { class: "analysis-verdict", "aria-label": "This move" }, text, actions);
  /** @type {Map<Position, unknown>} the tries that have been sent to the engine, each with its error if it has one */
  const checked = new Map();

  // Buttons outlive the state that they were drawn for, so each reads it when it is pressed.
  const marked = () => state.retrying ?? state.current;
  const nextMarked = () => markedMoves(state, marked().step?.seat).find(({ ply }) => ply > marked().ply);
  const again = () => {
    const target = marked();
    // A failed try is not worth keeping as a variation.
    if (checked.delete(state.current) && state.current.children.length === 0) state.deleteCurrent();
    tryAgain(state, target);
  };
  const showBest = () => {
    const { parent, reviewed, step } = marked();
    if (parent && reviewed && step) state.explore(parent, stepsOf(reviewed, step.seat));
  };
  const stop = () => {
    state.retrying = null;
    state.notify();
  };
  const onward = () => [
    nextMarked() && button("Next mistake", () => tryAgain(state, nextMarked() ?? marked()), "small primary"),
    button("Done", stop, "small"),
  ];

  /** @type {(tried: Position) => Promise<void>} */
  const check = async (tried) => {
    checked.set(tried, null);
    try {
      tried.evaluation = await state.ask("evaluation", tried);
    } catch (error) {
      checked.set(tried, error);
    }
    state.notify();
  };

  /** @returns {[string, Child[]]} */
  const content = () => {
    const { current, retrying } = state;
    const { step, reviewed, parent } = marked();
    if (!step || !reviewed?.judgement || !parent?.evaluation) return overview(state);
    const fault = `${moveText(state, step.notation)} was ${JUDGEMENTS[reviewed.judgement].one}.`;
    const best = moveText(state, reviewed.line_notation[0] ?? "");
    if (!retrying)
      return [
        `${fault} ${best} was best.`,
        [button("Try again", again, "small"), button("Show the line", showBest, "small")],
      ];
    const giveUp = button("Show the answer", showBest, "small");
    if (current === parent)
      return [`${fault} Find a better move for ${state.sideName(step.seat)}.`, [giveUp, button("Stop", stop, "small")]];
    const failed = [button("Try again", again, "small primary"), giveUp];
    if (current.step?.move === reviewed.best) return [`${best} is the best move.`, onward()];
    if (current === retrying) return ["That is the move from the game.", failed];
    if (!session.player) return ["That is not the engine's move. Sign in to have other moves judged.", failed];
    if (hasCode(checked.get(current), "not_allowed")) return ["That is not the engine's move.", failed];
    if (checked.get(current)) {
      const checkAgain = () => checked.delete(state.current) && state.notify();
      return ["That move could not be checked.", [button("Check again", checkAgain, "small primary"), giveUp]];
    }
    if (!current.evaluation) {
      if (!checked.has(current)) check(current);
      return ["Checking…", []];
    }
    const drop = chancesOf(parent.evaluation, step.seat) - chancesOf(current.evaluation, step.seat);
    return drop < GOOD_ENOUGH
      ? [`That is good too. The engine's choice: ${best}.`, onward()]
      : ["There is a better move than that.", failed];
  };

  state.watch(() => {
    const [words, buttons] = content();
    redraw(text, words);
    redraw(actions, buttons);
    element.hidden = !state.review && !state.reviewStatus;
    element.dataset.judgement = marked().reviewed?.judgement ?? "";
  });
  return element;
}

/**
 * What stands beside the board at a move that is not marked.
 * @param {AnalysisState} state
 * @returns {[string, Child[]]}
 */
function overview(state) {
  const { review, reviewStatus } = state;
  if (!review) return [reviewStatus, []];
  const marked = state.root.line().filter(({ reviewed }) => reviewed?.judgement);
  const showNext = () => goToNextOf(state, marked);
  const accuracy = [0, 1].map((seat) => `${state.sideName(seat)} ${Math.round(review.accuracy?.[seat] ?? 0)}%`);
  if (marked.length > 0) return [`Accuracy: ${accuracy.join(", ")}.`, [button("Next marked move", showNext, "small")]];
  const isDecided = review.start?.exact && review.start.win_percent !== 50;
  const winner = state.sideName(review.start?.win_percent ? 0 : 1);
  return [isDecided ? `${winner} had a forced win from the start, and never lost it.` : "No move is marked.", []];
}
