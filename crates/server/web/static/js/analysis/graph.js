// Draws a review's winning chances as a graph. Pressing it, or dragging along it, shows that move.

import { h, svg } from "../lib/dom.js";

/** @import {Review} from "../lib/types.js" */
/** @import {AnalysisState} from "./state.js" */

/**
 * Coordinates are percentages, so the graph fits any width while its marks stay round.
 * @param {AnalysisState} state
 * @param {Review} review a finished one
 * @returns {HTMLElement}
 */
export function reviewGraph(state, { start, moves }) {
  const positions = state.root.line();
  const points = [start, ...moves].map((score, ply) => ({
    x: (100 * ply) / moves.length,
    y: 100 - (score?.win_percent ?? 50),
  }));
  const outline = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  const picture = svg(
    "svg",
    { role: "img", "aria-label": `${state.sideName(0)}'s winning chances after each move` },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("rect", { width: 100, height: 100 }),
      svg("polygon", { points: `0,100 ${outline} 100,100` }),
    ),
    svg("line", { x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    cursor,
    moves.map(({ judgement }, index) => {
      const point = points[index + 1];
      return judgement && point && svg("circle", { class: judgement, cx: `${point.x}%`, cy: `${point.y}%`, r: 4.5 });
    }),
  );

  /** @param {MouseEvent} event */
  const select = ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    const position = positions[Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * moves.length)];
    if (position && position !== state.current) state.goTo(position);
  };
  state.watch(() => {
    // In a variation, it stays where that left the game.
    const ply = state.current.path().filter(({ wasPlayed }) => wasPlayed).length - 1;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${points[ply]?.x ?? 0}%`);
  });
  // A finger that moves up or down scrolls the page instead, by the graph's `touch-action`.
  const onpointermove = (/** @type {PointerEvent} */ event) => event.buttons === 1 && select(event);
  return h(
    "div",
    { class: `analysis-graph ${state.game}`, "data-repeatable": true, onclick: select, onpointermove },
    picture,
  );
}

/**
 * The graph for a narrow screen, where the review's own card is out of sight of the board.
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
export function slimGraph(state) {
  const element = h("div", { class: "analysis-slim-graph" });
  let isDrawn = false;
  state.watch(() => {
    if (isDrawn || !state.review) return;
    isDrawn = true;
    element.append(reviewGraph(state, state.review));
  });
  return element;
}
