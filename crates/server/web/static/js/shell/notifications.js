// Shows notifications on any page for a lost connection, an invitation or a game that has started.

import { h, byId } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** The page that requested a game gets this long to open it before a toast links to it. */
const GRACE_MS = 800;

/** @returns {void} */
export function startNotifications() {
  const banner = byId("banner");
  socket.on("disconnected", ({ hasTooManySockets }) => {
    banner.textContent = hasTooManySockets
      ? "You have too many tabs open here. Close one, and this one will connect."
      : "Connection lost. Reconnecting…";
  });
  socket.on("ready", () => banner.replaceChildren());
  session.addEventListener("change", () => banner.replaceChildren());
  socket.on("invited", (frame) => toastMatchLink(frame.match_id, "You have been invited to a game. "));
  socket.on("match_started", (frame) => toastMatchLink(frame.match_id, "Your game has started. "));
}

/**
 * @param {string} matchId
 * @param {string} text
 * @returns {void}
 */
function toastMatchLink(matchId, text) {
  const href = `/m/${matchId}`;
  setTimeout(() => location.pathname !== href && toast(text, h("a", { href }, "Open it")), GRACE_MS);
}
