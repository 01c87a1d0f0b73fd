// What is worth hearing on any page: a lost connection, an invitation, a game that has started.

import { h, landmark } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** The page that asked for a game has this long to open it, before a toast offers to. */
const GRACE_MS = 800;

/** @returns {void} */
export function startNews() {
  const banner = landmark("banner");
  socket.on("lost", ({ isOneTooMany }) => {
    banner.textContent = isOneTooMany
      ? "You have too many tabs open here. Close one, and this one will connect."
      : "Connection lost. Reconnecting…";
  });
  socket.on("ready", () => banner.replaceChildren());
  session.addEventListener("change", () => banner.replaceChildren());
  socket.on("invited", (frame) => point(frame.match_id, "You have been invited to a game. "));
  socket.on("match_started", (frame) => point(frame.match_id, "Your game has started. "));
}

/**
 * @param {string} matchId
 * @param {string} text
 * @returns {void}
 */
function point(matchId, text) {
  const href = `/m/${matchId}`;
  setTimeout(() => location.pathname !== href && toast(text, h("a", { href }, "Open it")), GRACE_MS);
}
