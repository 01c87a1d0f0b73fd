// Shows a quick pairing button for each game and time control, and the search's progress.

import { button, redraw } from "../lib/controls.js";
import { timeText } from "../lib/countdown.js";
import { notifyButton } from "../shell/attention.js";
import { onLobby } from "./lobby.js";
import { gameIcon } from "../boards/icons.js";
import { h } from "../lib/dom.js";
import { announce } from "../lib/feedback.js";
import { clockName, nameOf } from "../lib/format.js";
import { describeSearch, queue } from "../shell/queue.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {TicketRequest} from "../shell/queue.js" */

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
    button("Play the computer instead", onclick, "primary"),
    notifyButton(),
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
    if (queue.search?.isCancelling === false)
      timer = setTimeout(offer, queue.search.since + LONG_WAIT_MS - performance.now());
  };
  queue.addEventListener("change", wait, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  wait();
  return element;
}

/**
 * @param {TicketRequest} ticketRequest
 * @param {string} speed
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function tile(ticketRequest, speed, signal) {
  const name = describeSearch(ticketRequest);
  const isSearching = () => queue.search?.isCancelling === false && describeSearch(queue.search.ticketRequest) === name;
  // Only Cancel ends a search, so a second tap here changes nothing.
  const onclick = async () => {
    if (isSearching() || !(await ensureSignedIn())) return;
    announce(`Looking for an opponent: ${name}`);
    queue.seek(ticketRequest);
  };
  const waiting = h("span", { class: "badge home-turn", id: `waiting-${name.replaceAll(" ", "-")}`, hidden: true });
  const element = h(
    "button",
    {
      class: "button home-tile",
      type: "button",
      "aria-label": ticketRequest.clock ? `${name} ${speed}` : name,
      "aria-describedby": waiting.id,
      onclick,
    },
    h("b", {}, ticketRequest.clock ? clockName(ticketRequest.clock) : "∞"),
    " ",
    h("small", {}, speed),
    waiting,
  );
  const draw = () => element.setAttribute("aria-pressed", String(isSearching()));
  queue.addEventListener("change", draw, { signal });
  draw();
  onLobby(
    "queues",
    (queues) => {
      const own = queues.find(
        (each) => each.rated && (each.options.variant ?? "standard") === "standard" && describeSearch(each) === name,
      );
      waiting.textContent = own ? `${own.waiting} waiting` : "";
      waiting.hidden = !own;
    },
    signal,
  );
  return element;
}

/**
 * Builds the heading. The search status replaces it in place, so that no button moves.
 * @param {() => HTMLElement | null} pressedTile
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function header(pressedTile, signal) {
  const element = h("div", { class: "home-wait" });
  const cancel = () => {
    pressedTile()?.focus();
    queue.cancel();
  };
  const draw = () => {
    const { search } = queue;
    const title = !search ? "Quick pairing" : search.isCancelling ? "Cancelling the search…" : "Finding an opponent";
    const detail = search
      ? [`${describeSearch(search.ticketRequest)} · `, h("span", { role: "timer" }, timeText(search.since, "since"))]
      : "A rated game. 3+2 is three minutes each, plus two seconds a move.";
    redraw(
      element,
      search && h("div", { class: "spinner" }),
      h("div", {}, h("h2", {}, title), h("small", { class: "muted" }, detail)),
      search?.isCancelling === false && button("Cancel", cancel),
    );
  };
  queue.addEventListener("change", draw, { signal });
  draw();
  return element;
}
