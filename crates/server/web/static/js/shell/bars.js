// Shows, under the header, what goes on whatever the page: a lost connection, a sign-out, a search, a game, and a suggestion of a password.

import { button, redraw } from "../lib/controls.js";
import { timeText } from "../lib/countdown.js";
import { byId, h } from "../lib/dom.js";
import { isRealTime } from "../lib/format.js";
import { awaitsPresence, ownSeat } from "../lib/matches.js";
import { pagePath } from "../lib/paths.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { ownMatches } from "./own-matches.js";
import { passwordBar, setPasswordSuggestion } from "./password-hint.js";
import { describeSearch, queue } from "./queue.js";
import { isShowing } from "./router.js";

/** @import {Match} from "../lib/types.js" */

/** @type {Record<string, string>} */
const SIGN_OUT_REASONS = {
  revoked: "You were signed out from another device.",
  displaced: "You were signed out, because this account has signed in on many other devices since.",
  password_changed: "You were signed out, because the password was changed. Sign in with the new one.",
  password_reset: "You were signed out, because an organiser set a new password. Ask them for it.",
  banned: "You were signed out, because an organiser has banned this account.",
  deleted: "You were signed out, because the account has been deleted.",
};

let connectionTrouble = "";

/** @returns {void} */
export function startBars() {
  /** @type {(text: string) => void} */
  const report = (text) => {
    connectionTrouble = text;
    draw();
  };
  socket.on("disconnected", ({ refusal: hasTooManySockets }) =>
    report(
      hasTooManySockets
        ? "You have too many tabs open here. Close one, and this one will connect."
        : "Connection lost. Reconnecting…",
    ),
  );
  socket.on("liveness", () => socket.isReady && report(socket.isLive ? "" : "Waiting for the server…"));
  session.addEventListener("change", () => report(""));
  session.addEventListener("update", draw);
  ownMatches.addEventListener("change", (event) => {
    if (/** @type {CustomEvent} */ (event).detail?.match.status === "completed") setPasswordSuggestion(true);
    draw();
  });
  queue.addEventListener("change", draw);
  addEventListener("pagechange", draw);
}

/**
 * The bars take their own room, and a board makes way for them.
 * @returns {void}
 */
function draw() {
  const bars = byId("bars");
  redraw(
    bars,
    connectionTrouble && h("p", { class: "bar warning" }, connectionTrouble),
    signOutBar(),
    searchBar(),
    gameBar() ?? (!isAtBoard() && passwordBar(draw)),
  );
  document.documentElement.style.setProperty("--bars-height", `${bars.offsetHeight}px`);
}

/** @returns {HTMLElement | null} */
function signOutBar() {
  if (!session.signOut) return null;
  const text = SIGN_OUT_REASONS[session.signOut.reason ?? ""] ?? "You have been signed out.";
  return h(
    "p",
    { class: "bar warning" },
    h("span", {}, text),
    button("OK", () => session.clear(), "small"),
  );
}

/** @returns {HTMLElement | null} */
function searchBar() {
  const { search } = queue;
  if (!search || pagePath() === "/") return null;
  if (search.isCancelling) return h("p", { class: "bar" }, "Cancelling the search…");
  return h(
    "p",
    { class: "bar" },
    h(
      "span",
      {},
      `Finding an opponent: ${describeSearch(search.ticketRequest)} `,
      h("span", { role: "timer", "aria-live": "off" }, timeText(search.since, "since")),
    ),
    button("Cancel", () => queue.cancel(), "small"),
  );
}

/** @returns {HTMLElement | null} */
function gameBar() {
  /** @type {(match: Match) => boolean} */
  const isAtStake = (match) => {
    const seat = match.seats[ownSeat(match) ?? -1];
    return Boolean(seat && !seat.out) && isRealTime(match.clock) && !isShowing(match.id);
  };
  const matches = ownMatches.all.filter(isAtStake);
  const running = matches.find(({ status }) => status === "in_progress");
  const game = running ?? matches.find(awaitsPresence);

  const [text, action] = running
    ? [`You have ${isAtBoard() ? "another" : "a"} game in progress. `, "Return to it"]
    : ["Your game starts when all are there. ", "Go to it"];
  return game ? h("a", { class: "bar accent", href: `/m/${game.id}` }, h("span", {}, text, h("u", {}, action))) : null;
}

/** @returns {boolean} whether this page shows a game that the player is in the middle of */
function isAtBoard() {
  return ownMatches.all.some(({ id, status }) => status === "in_progress" && isShowing(id));
}
