// Builds a table whose rows follow the server.

import { button, redraw, syncChildren } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import {TournamentState} from "./state.js" */

export const LINES_AT_A_TIME = 50;

/**
 * A wide one scrolls sideways by itself, and can take the focus for that.
 * @param {string} label
 * @returns {{element: HTMLElement, show: (headings: HTMLElement[], rows: HTMLElement[]) => void}}
 */
export function liveTable(label) {
  const [head, body] = [h("tr"), h("tbody")];
  const element = h(
    "div",
    { class: "tournament-table", role: "region", "aria-label": label, tabindex: 0 },
    h("table", {}, h("thead", {}, head), body),
  );
  return {
    element,
    show(headings, rows) {
      syncChildren(head, headings);
      redraw(body, rows);
      element.hidden = rows.length === 0;
    },
  };
}

/**
 * @param {TournamentState} state
 * @returns {HTMLElement} hidden once the whole field is shown
 */
export function moreLines(state) {
  const showMore = () => {
    state.wantedLines += LINES_AT_A_TIME;
    return state.read();
  };
  const element = button("Show more", showMore, "pages-more");
  state.onChange(() => (element.hidden = state.wantedLines >= state.tournament.entrants));
  return element;
}
