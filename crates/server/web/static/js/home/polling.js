// Polls lists in the background, and updates them without disturbing the focus.

import { fill, h } from "../lib/dom.js";
import { loading, messageOf, notice } from "../lib/feedback.js";
import { socket } from "../lib/socket.js";

/**
 * Fetches now, after each reconnect, and at intervals while the tab is visible.
 * @template T
 * @param {{fetch: () => Promise<T>, show: (result: T) => void, fail: (error: unknown) => void, everyMs: number, signal: AbortSignal}} source
 * @returns {() => Promise<void>} fetches again at once
 */
export function startPolling({ fetch, show, fail, everyMs, signal }) {
  let timer = 0;
  let latestRequestId = 0;
  let isDisconnected = false;
  const refresh = async () => {
    clearTimeout(timer);
    if (signal.aborted || isDisconnected || (document.hidden && latestRequestId > 0)) return;
    const requestId = ++latestRequestId;
    const isCurrent = () => requestId === latestRequestId && !signal.aborted;
    try {
      const result = await fetch();
      if (isCurrent()) show(result);
    } catch (error) {
      if (isCurrent()) fail(error);
    }
    // Jitter keeps many browsers from polling at the same instant.
    if (isCurrent()) timer = setTimeout(refresh, everyMs * (0.8 + 0.4 * Math.random()));
  };
  const resume = () => {
    if (!isDisconnected) return;
    isDisconnected = false;
    refresh();
  };
  socket.on("disconnected", () => (isDisconnected = true), signal);
  socket.on("ready", resume, signal);
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return refresh;
}

/**
 * Sets the children of `list`. Those already in place are left alone, since moving an element drops its focus.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} wanted
 * @returns {void}
 */
export function syncChildren(list, wanted) {
  for (const child of [...list.children]) if (!wanted.some((row) => row === child)) child.remove();
  wanted.forEach((row, index) => list.children[index] !== row && list.insertBefore(row, list.children[index] ?? null));
}

/**
 * Builds a titled card of match rows.
 * @param {string} title
 * @param {string} [whenEmpty] without it, an empty card is hidden
 * @returns {{element: HTMLElement, show: (rows: HTMLElement[], isEmpty?: boolean) => void, fail: (error: unknown) => void}}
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
  let hasLoaded = false;
  return {
    element,
    show(rows, isEmpty = rows.length === 0) {
      const old = [...list.querySelectorAll("li")];
      const focused = old.find((row) => row.contains(document.activeElement));
      const kept = rows.map((row) => old.find((other) => other.isEqualNode(row)) ?? row);
      syncChildren(list, kept);
      if (focused && !focused.contains(document.activeElement)) {
        const successor = kept.find((row) => hrefOf(row) === hrefOf(focused)) ?? kept[0];
        successor?.querySelector("a")?.focus({ preventScroll: true });
      }
      fill(state, isEmpty && notice(whenEmpty));
      element.hidden = isEmpty && !whenEmpty;
      hasLoaded = true;
    },
    fail(error) {
      if (!hasLoaded) fill(state, notice(`${messageOf(error)}. Trying again…`));
    },
  };
}
