// Quick pairing: a button for each game and time control, and the wait.

import { gameIcon } from "../boards/token.js";
import { h } from "../lib/dom.js";
import { announce } from "../lib/feedback.js";
import { clockName, nameOf } from "../lib/words.js";
import { queue } from "./queue.js";
import { admit } from "./welcome.js";

/** @import {Wish} from "./queue.js" */

const PACES = [
  { pace: "Bullet", clock: { initial_ms: 60_000, increment_ms: 0 } },
  { pace: "Blitz", clock: { initial_ms: 180_000, increment_ms: 2000 } },
  { pace: "Rapid", clock: { initial_ms: 600_000, increment_ms: 0 } },
  { pace: "No clock", clock: null },
];
const LONG_WAIT_MS = 20_000;

/**
 * @param {string[]} games
 * @param {(wish: Wish) => unknown} playComputer
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function quickPairing(games, playComputer, signal) {
  const rows = games.map((game) =>
    h(
      "div",
      { class: "home-game" },
      h("h3", {}, h("span", { "aria-hidden": "true" }, gameIcon(game)), nameOf(game)),
      PACES.map(({ pace, clock }) => tile({ game, clock }, pace, signal)),
    ),
  );
  const element = h(
    "section",
    { class: "card stack", "aria-label": "Quick pairing" },
    rows,
    computerOffer(playComputer, signal),
  );
  element.prepend(header(() => element.querySelector("[aria-pressed=true]"), signal));
  return element;
}

/**
 * For someone who has waited long. The search goes on until the other game starts.
 * @param {(wish: Wish) => unknown} playComputer
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function computerOffer(playComputer, signal) {
  const onclick = () => queue.search && playComputer(queue.search.wish);
  const element = h(
    "div",
    { class: "home-offer" },
    h("p", {}, "Nobody has come yet."),
    h("button", { class: "button primary", type: "button", onclick }, "Play the computer instead"),
  );
  let timer = 0;
  const offer = () => {
    element.hidden = false;
    element.scrollIntoView({ block: "nearest" });
    announce("Nobody has come yet. You can play the computer instead.");
  };
  const wait = () => {
    clearTimeout(timer);
    element.hidden = true;
    if (queue.search) timer = setTimeout(offer, queue.search.since + LONG_WAIT_MS - performance.now());
  };
  queue.addEventListener("change", wait, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  wait();
  return element;
}

/**
 * @param {Wish} wish
 * @returns {string}
 */
function describe({ game, clock }) {
  return `${nameOf(game)} ${clock ? clockName(clock) : "with no clock"}`;
}

/**
 * @param {Wish} wish
 * @param {string} pace
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function tile(wish, pace, signal) {
  const isSought = () => queue.search !== null && describe(queue.search.wish) === describe(wish);
  const onclick = async () => {
    if (isSought()) return queue.cancel();
    if (!(await admit())) return;
    announce(`Looking for an opponent: ${describe(wish)}`);
    queue.seek(wish);
  };
  const button = h(
    "button",
    {
      class: "button home-tile",
      type: "button",
      "aria-label": wish.clock ? `${describe(wish)} ${pace}` : describe(wish),
      onclick,
    },
    h("b", {}, wish.clock ? clockName(wish.clock) : "∞"),
    " ",
    h("small", {}, pace),
  );
  const draw = () => (button.ariaPressed = String(isSought()));
  queue.addEventListener("change", draw, { signal });
  draw();
  return button;
}

/**
 * The heading, whose place the wait takes, so that no button moves.
 * @param {() => HTMLElement | null} pressedTile
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function header(pressedTile, signal) {
  const title = h("h2");
  const detail = h("span");
  const timer = h("span", { class: "number", role: "timer" });
  const onclick = () => {
    pressedTile()?.focus();
    queue.cancel();
  };
  const spinner = h("div", { class: "spinner" });
  const cancel = h("button", { class: "button", type: "button", onclick }, "Cancel");
  const tick = () => {
    if (!queue.search) return;
    const seconds = Math.floor((performance.now() - queue.search.since) / 1000);
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const draw = () => {
    const { search } = queue;
    title.textContent = search ? "Finding an opponent" : "Quick pairing";
    detail.textContent = search
      ? `${describe(search.wish)} · `
      : "A rated game. 3+2 is three minutes each, plus two seconds a move.";
    spinner.hidden = cancel.hidden = timer.hidden = !search;
    tick();
  };
  const ticking = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  queue.addEventListener("change", draw, { signal });
  draw();
  return h(
    "div",
    { class: "home-wait" },
    spinner,
    h("div", {}, title, h("small", { class: "muted" }, detail, timer)),
    cancel,
  );
}
