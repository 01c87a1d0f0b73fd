// Asks for a match's review, waits for it, and shows its graph, each side's accuracy and its marked moves.

import { get, post } from "../lib/api.js";
import { button, labelled } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { hasCode, isTransient, messageOf } from "../lib/errors.js";
import { announce } from "../lib/feedback.js";
import { ownSeat } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { navigate } from "../shell/router.js";
import { requirePlayer } from "../shell/sign-in.js";
import { reviewGraph } from "./graph.js";
import { goToNextOf, markedMoves, revealBoard, tryAgain } from "./retry.js";
import { JUDGEMENTS } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Match, Review} from "../lib/types.js" */
/** @import {AnalysisState} from "./state.js" */

/** In seconds. It is short enough to notice a queued review start. */
const QUEUED_WAIT = 2;
const RUNNING_WAIT = 30;
const RETRY_MS = 2000;

/**
 * @param {AnalysisState} state
 * @param {Match} match
 * @returns {HTMLElement}
 */
export function reviewPanel(state, match) {
  const [body, path, { signal }] = [h("div", { class: "stack" }), `/matches/${match.id}/review`, state];
  /** @type {(text: string) => void} */
  const showWaiting = (text) => {
    state.reviewStatus = text;
    state.notify();
    if (body.textContent !== text)
      fill(body, h("p", { class: "analysis-waiting", role: "status" }, h("span", { class: "spinner" }), text));
  };
  const request = async () => {
    if (!(await requirePlayer())) return;
    await post(path);
    // Signing in has put another page in this one's place.
    if (signal.aborted) navigate(state.link(), { replace: true });
    else follow();
  };

  /** @returns {Promise<void>} */
  async function awaitReview() {
    for (let wait = 0; !signal.aborted;) {
      try {
        const review = /** @type {Review} */ (await get(path, { query: { wait: wait || null }, signal }));
        if (review.status === "failed")
          return fill(body, h("p", { role: "alert" }, "This game could not be reviewed."));
        if (review.status === "done") {
          state.setReview(review);
          if (wait > 0) announce("The review is ready");
          return fill(body, summary(state, match, review));
        }
        wait = review.status === "queued" ? QUEUED_WAIT : RUNNING_WAIT;
        showWaiting(review.status === "queued" ? "Waiting for the engine…" : "Reviewing every move…");
      } catch (error) {
        if (hasCode(error, "not_found")) return fill(body, button("Review this game", request, "primary"));
        if (!isTransient(error)) return fill(body, h("p", { role: "alert" }, messageOf(error)));
        showWaiting("Waiting for the server…");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
  const follow = async () => {
    await awaitReview();
    state.reviewStatus = "";
    state.notify();
  };
  follow();
  return h("section", { class: "card stack analysis-review", "aria-label": "Review" }, h("h2", {}, "Review"), body);
}

/**
 * @param {AnalysisState} state
 * @param {Match} match
 * @param {Review} review
 * @returns {Child[]}
 */
function summary(state, match, review) {
  /** @type {(label: string, cell: (seat: number) => Child) => HTMLElement} */
  const row = (label, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      [0, 1].map((seat) => h("td", {}, cell(seat))),
    );
  /** @type {(judgement: string, name: string) => (seat: number) => Child} */
  const count = (judgement, name) => (seat) => {
    const marked = markedMoves(state, seat).filter(({ reviewed }) => reviewed?.judgement === judgement);
    const showNext = () => {
      goToNextOf(state, marked);
      revealBoard();
    };
    const label = `${state.sideName(seat)}'s ${name.toLowerCase()}: ${marked.length}. Show the next`;
    return marked.length === 0 ? 0 : labelled(button(String(marked.length), showNext, `small ${judgement}`), label);
  };
  const hasMoved = (/** @type {number} */ seat) => match.moves.some((move) => move.seat === seat);
  const table = h(
    "table",
    { "data-repeatable": true },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        [0, 1].map((seat) => h("th", { scope: "col" }, state.sideName(seat))),
      ),
    ),
    h(
      "tbody",
      {},
      row("Accuracy", (seat) => h("strong", {}, hasMoved(seat) ? `${Math.round(review.accuracy?.[seat] ?? 0)}%` : "–")),
      Object.entries(JUDGEMENTS).map(([judgement, { many }]) => row(many, count(judgement, many))),
    ),
  );
  const own = session.player ? ownSeat(match) : null;
  const practice = (own === null ? [0, 1] : [own]).map((seat) => {
    const [first] = markedMoves(state, seat);
    return (
      first &&
      button(
        `Try ${own === null ? `${state.sideName(seat)}'s` : "your"} mistakes again`,
        () => tryAgain(state, first),
        "primary",
      )
    );
  });
  const save = () => download(`/matches/${match.id}/review/pgn`, `boardhall-${match.id}-review.pgn`);
  const proved = review.moves.filter(({ exact }) => exact).length;
  const method =
    proved === review.moves.length
      ? "Every value is proved."
      : `Estimated by ${review.engine}${proved > 1 ? ", except where marked as proved" : ""}.`;
  return [
    reviewGraph(state, review),
    table,
    ...practice,
    state.game === "chess" && button("Save annotated PGN", save),
    h("p", { class: "muted" }, method),
  ];
}
