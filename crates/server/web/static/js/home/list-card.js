// Builds a titled card of rows that follow the server, without disturbing the focus.

import { redraw, syncChildren } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { loading, notice } from "../lib/feedback.js";

/**
 * @param {string} title
 * @param {string} [whenEmpty] without it, an empty card is hidden
 * @returns {{element: HTMLElement, list: HTMLElement, show: (rows: HTMLElement[], isEmpty?: boolean) => void}}
 */
export function listCard(title, whenEmpty) {
  const list = h("ul", { class: "home-list" });
  const state = h("div", {}, loading());
  const element = h(
    "section",
    { class: "card home-card", "aria-label": title, hidden: !whenEmpty },
    h("h2", {}, title),
    state,
    list,
  );
  /** @type {(row: Element) => string | null | undefined} */
  const hrefOf = (row) => row.querySelector("a")?.getAttribute("href");
  return {
    element,
    list,
    show(rows, isEmpty = rows.length === 0) {
      const focused = [...list.children].find((row) => row.contains(document.activeElement));
      syncChildren(list, rows);
      if (focused && !focused.contains(document.activeElement)) {
        const successor = [...list.children].find((row) => hrefOf(row) === hrefOf(focused)) ?? list.firstElementChild;
        successor?.querySelector("a")?.focus({ preventScroll: true });
      }
      redraw(state, isEmpty && notice(whenEmpty));
      element.hidden = isEmpty && !whenEmpty;
    },
  };
}
