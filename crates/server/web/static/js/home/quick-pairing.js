// Shows a quick pairing button for each game and time control, and the search's progress.

import { gameIcon } from "../boards/icons.js";
import { h } from "../lib/dom.js";
import { announce } from "../lib/feedback.js";
import { clockName, nameOf } from "../lib/format.js";
import { queue } from "./queue.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {TicketRequest} from "./queue.js" */

const TIME_CONTROLS = [
  { speed: "Bullet", clock: { initial_ms: 60_000, increment_ms: 0 } },
  { speed: "Blitz", clock: { initial_ms: 180_000, increment_ms: 2000 } },
  { speed: "Rapid", clock: { initial_ms: 600_000, increment_ms: 0 } },
  { speed: "No clock", clock: null },
];
const LONG_WAIT_MS = 20_000;

/**
 * @param {string[]} games
 * @param {(ticketRequest: TicketRequest) => unknown} playComputer
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function quickPairing(games, playComputer, signal) {
  const rows = games.map((game) =>
    h(
      "div",
      { class: "home-game" },
      h("h3", {}, h("span", { "aria-hidden": "true" }, gameIcon(game)), nameOf(game)),
      TIME_CONTROLS.map(({ speed, clock }) => tile({ game, clock }, speed, signal)),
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
 * Offers the computer after a long wait. The search continues until that game starts.
 * @param {(ticketRequest: TicketRequest) => unknown} playComputer
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function computerOffer(playComputer, signal) {
  const onclick = () => queue.search && playComputer(queue.search.ticketRequest);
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
 * @param {TicketRequest} ticketRequest
 * @returns {string}
 */
function describe({ game, clock }) {
  return `${nameOf(game)} ${clock ? clockName(clock) : "with no clock"}`;
}

/**
 * @param {TicketRequest} ticketRequest
 * @param {string} speed
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function tile(ticketRequest, speed, signal) {
  const isSearching = () => queue.search !== null && describe(queue.search.ticketRequest) === describe(ticketRequest);
  const onclick = async () => {
    if (isSearching()) return queue.cancel();
    if (!(await ensureSignedIn())) return;
    announce(`Looking for an opponent: ${describe(ticketRequest)}`);
    queue.seek(ticketRequest);
  };
  const button = h(
    "button",
    {
      class: "button home-tile",
      type: "button",
      "aria-label": ticketRequest.clock ? `${describe(ticketRequest)} ${speed}` : describe(ticketRequest),
      onclick,
    },
    h("b", {}, ticketRequest.clock ? clockName(ticketRequest.clock) : "∞"),
    " ",
    h("small", {}, speed),
  );
  const draw = () => (button.ariaPressed = String(isSearching()));
  queue.addEventListener("change", draw, { signal });
  draw();
  return button;
}

/**
 * Builds the heading. The search status replaces it in place, so that no button moves.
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
      ? `${describe(search.ticketRequest)} · `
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
