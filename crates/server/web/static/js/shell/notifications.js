// Tells the player, on any page, of an invitation, its answer, and a game that is ready or has started.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { isRealTime } from "../lib/format.js";
import { awaitsPresence, isOver, ownSeat } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { callPlayer } from "./attention.js";
import { ownMatches } from "./own-matches.js";
import { isShowing } from "./router.js";
import { withdrawTitleNews } from "./title.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Match} from "../lib/types.js" */

/** The page that requested a game gets this long to open it before a toast links to it. */
const GRACE_MS = 800;

/** @type {Map<string, number>} for each full match that has yet to start, how many others are at its board */
const presentInReadyMatch = new Map();

/** @returns {void} */
export function startNotifications() {
  socket.on("invited", ({ match_id }) => {
    callPlayer("You are invited", match_id);
    toastMatchLink(match_id, "You have been invited to a game. ");
  });
  socket.on("match_started", ({ match_id }) => announceStart(match_id));
  ownMatches.addEventListener("change", (event) => {
    const { match, before } = /** @type {CustomEvent} */ (event).detail ?? {};
    if (match && ownSeat(match) !== null) announceChange(match, before);
  });
}

/**
 * @param {string} matchId
 * @returns {Promise<void>}
 */
async function announceStart(matchId) {
  /** @type {Match | null} it is read without a token, which would show the player to be at the board */
  const match = await get(`/matches/${matchId}`, session.server.private ? {} : { token: null }).catch(() => null);
  // Whoever asks for the computer is there already.
  if (match?.seats.some(({ player }) => player?.bot_level)) return;
  callPlayer("Game started", matchId);
  // A real-time game has a bar.
  if (!match || !isRealTime(match.clock)) toastMatchLink(matchId, "Your game has started. ");
}

/**
 * @param {Match} match
 * @param {Match} before
 * @returns {void}
 */
function announceChange(match, before) {
  const isWatched = isShowing(match.id) && !document.hidden;
  if (awaitsPresence(match)) {
    // Each arrival is a fresh call, since the last may have come while nobody was waiting.
    const present = match.seats.filter(({ seat, connected }) => connected && seat !== ownSeat(match)).length;
    if (present > (presentInReadyMatch.get(match.id) ?? -1) && !isWatched) callPlayer("Your game is ready", match.id);
    presentInReadyMatch.set(match.id, present);
    return;
  }
  const wasReady = presentInReadyMatch.delete(match.id);
  if (match.status === "in_progress") return;
  if (wasReady || isOver(match)) withdrawTitleNews(match.id);
  if (isShowing(match.id)) return;
  const invitee = match.aborted?.reason === "declined" && before.seats[match.aborted.seat ?? 0]?.invited;
  if (invitee) toast(h("bdi", {}, invitee.name), " declined your invitation.");
  else if (wasReady)
    toast(isOver(match) ? "Your game was called off." : "A player has left your game, which goes on waiting.");
}

/**
 * @param {string} matchId
 * @param {Child} text
 * @returns {void}
 */
function toastMatchLink(matchId, text) {
  const { token } = session;
  const link = h("a", { href: `/m/${matchId}` }, "Open it");
  setTimeout(() => token === session.token && !isShowing(matchId) && toast(text, link), GRACE_MS);
}
