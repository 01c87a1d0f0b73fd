// Shows the main line in rows, with each variation under the move that it replaces.

import { fill, h } from "../lib/dom.js";
import { firstMoveNumber, scrollToCurrent } from "../moves/list.js";
import { JUDGEMENTS } from "./text.js";

/** @import {AnalysisState} from "./state.js" */
/** @import {Position} from "./tree.js" */

/**
 * @param {AnalysisState} state
 * @returns {HTMLElement}
 */
export function moveTree(state) {
  const scroller = h("div", { class: "moves-scroller" });
  /** @type {Map<Position, HTMLElement>} */
  const buttons = new Map();
  let drawn = { revision: -1, position: state.root };

  /** @type {(position: Position) => HTMLElement} */
  const moveButton = (position) => {
    const { step, reviewed } = position;
    const mark = reviewed?.judgement && JUDGEMENTS[reviewed.judgement];
    const element = h(
      "button",
      {
        class: `moves-move ${reviewed?.judgement ?? ""}`,
        type: "button",
        tabindex: -1,
        "aria-label": mark && `${step?.notation}, ${mark.one}`,
        onclick: () => state.goTo(position),
      },
      step?.notation,
      mark && mark.glyph,
    );
    buttons.set(position, element);
    return element;
  };

  state.watch(() => {
    const { revision, current, root } = state;
    if (drawn.revision === revision && drawn.position === current) return;
    const hadFocus = scroller.contains(document.activeElement);
    if (drawn.revision !== revision) {
      buttons.clear();
      const empty = h("p", { class: "moves-none muted" }, "Make a move on the board");
      fill(scroller, root.children.length > 0 ? mainLine(state, moveButton) : empty);
    }
    drawn = { revision, position: current };
    // The list has a single tab stop, however long the game is.
    const stop = buttons.get(current) ?? buttons.values().next().value;
    for (const [position, element] of buttons) {
      element.tabIndex = element === stop ? 0 : -1;
      if (position === current) element.setAttribute("aria-current", "true");
      else element.removeAttribute("aria-current");
    }
    if (hadFocus) stop?.focus({ preventScroll: true });
    requestAnimationFrame(() => scrollToCurrent(scroller));
  });
  return h("section", { class: "moves", "aria-label": "Moves", "data-repeatable": true }, scroller);
}

/**
 * @param {AnalysisState} state
 * @param {(position: Position) => HTMLElement} moveButton
 * @returns {HTMLElement}
 */
function mainLine(state, moveButton) {
  const seats = state.match?.seats.length ?? state.start.options.players ?? 2;
  const [firstNumber, firstSeat] = [firstMoveNumber(state.game, state.start.start_position), state.start.turn ?? 0];
  /** @type {(position: Position) => number} */
  const numberOf = ({ ply }) => firstNumber + Math.floor((ply - 1 + firstSeat) / seats);

  /** @type {(first: Position) => HTMLElement} */
  const variation = (first) => {
    const element = h("div", { class: "moves-variation" });
    let isAfterBreak = true;
    for (const position of first.line().slice(first.ply)) {
      const startsRound = position.step?.seat === 0;
      if (startsRound || isAfterBreak)
        element.append(h("span", { class: "muted" }, numberOf(position), startsRound ? "." : "…"));
      const others = position === first ? [] : (position.parent?.children.slice(1) ?? []);
      element.append(moveButton(position), ...others.map(variation));
      isAfterBreak = others.length > 0;
    }
    return element;
  };

  const rows = h("ol", { style: { "--seats": seats } });
  /** @type {HTMLElement | null} */
  let row = null;
  for (const position of state.root.line()) {
    const { next, children } = position;
    if (next) {
      if (!row || next.step?.seat === 0)
        row = rows.appendChild(h("li", {}, h("span", { class: "moves-number" }, numberOf(next))));
      row.appendChild(moveButton(next)).style.setProperty("grid-column", String((next.step?.seat ?? 0) + 2));
    }
    const others = children.filter((child) => child !== next);
    if (others.length === 0) continue;
    rows.append(h("li", { class: "moves-variations" }, others.map(variation)));
    row = null;
  }
  return rows;
}
