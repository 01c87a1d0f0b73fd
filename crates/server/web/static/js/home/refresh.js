// Lists that keep themselves fresh without being noticed.

import { fill, h } from "../lib/dom.js";
import { loading, messageOf, notice } from "../lib/feedback.js";
import { socket } from "../lib/socket.js";

/**
 * Fetches now, after a break in the connection, and then every so often while the tab is visible.
 * @template T
 * @param {{fetch: () => Promise<T>, show: (answer: T) => void, fail: (error: unknown) => void, everyMs: number, signal: AbortSignal}} source
 * @returns {() => Promise<void>} fetches again at once
 */
export function keepFresh({ fetch, show, fail, everyMs, signal }) {
  let timer = 0;
  let latest = 0;
  let isCutOff = false;
  const refresh = async () => {
    clearTimeout(timer);
    if (signal.aborted || isCutOff || (document.hidden && latest > 0)) return;
    const turn = ++latest;
    const isWanted = () => turn === latest && !signal.aborted;
    try {
      const answer = await fetch();
      if (isWanted()) show(answer);
    } catch (error) {
      if (isWanted()) fail(error);
    }
    // Jitter spreads out a room full of browsers.
    if (isWanted()) timer = setTimeout(refresh, everyMs * (0.8 + 0.4 * Math.random()));
  };
  const resume = () => {
    if (!isCutOff) return;
    isCutOff = false;
    refresh();
  };
  socket.on("lost", () => (isCutOff = true), signal);
  socket.on("ready", resume, signal);
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return refresh;
}

/**
 * Gives `list` these children, leaving alone those already in place: moving an element takes its focus away.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} wanted
 * @returns {void}
 */
export function arrange(list, wanted) {
  for (const child of [...list.children]) if (!wanted.some((row) => row === child)) child.remove();
  wanted.forEach((row, index) => list.children[index] !== row && list.insertBefore(row, list.children[index] ?? null));
}

/**
 * A titled card of match rows.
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
  const addressOf = (row) => row.querySelector("a")?.getAttribute("href");
  let hasLoaded = false;
  return {
    element,
    show(rows, isEmpty = rows.length === 0) {
      const old = [...list.querySelectorAll("li")];
      const focused = old.find((row) => row.contains(document.activeElement));
      const kept = rows.map((row) => old.find((other) => other.isEqualNode(row)) ?? row);
      arrange(list, kept);
      if (focused && !focused.contains(document.activeElement)) {
        const successor = kept.find((row) => addressOf(row) === addressOf(focused)) ?? kept[0];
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
