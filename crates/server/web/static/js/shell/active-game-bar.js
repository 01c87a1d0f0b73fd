// Shows a bar that links back to the player's real-time game in progress.

import { getPages } from "../lib/api.js";
import { fill, h, byId } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { isRealTime } from "../lib/format.js";

/** @import {Match, Page} from "../lib/types.js" */

const MAX_OWN_GAMES = 200;
/** Watching the match would mark the player as present, so the bar polls instead. */
const RECHECK_MS = 5000;

/** @type {Match[]} */
let games = [];
let latestRequestId = 0;
let timer = 0;

/** @returns {void} */
export function startActiveGameBar() {
  addEventListener("pagechange", refresh);
  socket.on("ready", refresh);
  socket.on("match_started", refresh);
}

/** @returns {Promise<void>} */
async function refresh() {
  clearTimeout(timer);
  const requestId = ++latestRequestId;
  draw();
  if (!session.player || !socket.isReady) return;
  /** @type {Page<Match> | null} */
  const page = await getPages("/me/matches", MAX_OWN_GAMES).catch(() => null);
  if (requestId !== latestRequestId) return;
  games = page?.items ?? games;
  draw();
  if (!page || gameToReturnTo()) timer = setTimeout(refresh, RECHECK_MS);
}

/** @returns {Match | undefined} */
function gameToReturnTo() {
  return games.find(
    ({ id, status, clock, seats }) =>
      status === "in_progress" &&
      isRealTime(clock) &&
      seats.some(({ player, out }) => player && player.id === session.player?.id && !out) &&
      location.pathname.toLowerCase() !== `/m/${id}`,
  );
}

/** @returns {void} */
function draw() {
  const bar = byId("active-game");
  const game = gameToReturnTo();
  const href = game && `/m/${game.id}`;
  // Redrawing the same bar would drop its focus and make screen readers repeat it.
  if (href === bar.querySelector("a")?.getAttribute("href")) return;
  fill(bar, href && h("a", { href }, "You have a game in progress. ", h("u", {}, "Return to it")));
}
