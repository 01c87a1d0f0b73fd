// The bar that leads back to a game whose clock does not wait.

import { get } from "../lib/api.js";
import { fill, h, landmark } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { isRealTime } from "../lib/words.js";

/** @import {Match, Page} from "../lib/types.js" */

const MOST_OWN = 200;
/** Watching the match would count as being at its board, so its end is learned by asking. */
const RECHECK_MS = 5000;

/** @type {Match[]} */
let games = [];
let latest = 0;
let timer = 0;

/** @returns {void} */
export function startPlayingBar() {
  addEventListener("pagechange", refresh);
  socket.on("ready", refresh);
  socket.on("match_started", refresh);
}

/** @returns {Promise<void>} */
async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  draw();
  if (!session.player || !socket.isReady) return;
  /** @type {Page<Match> | null} */
  const page = await get("/me/matches", { query: { limit: MOST_OWN } }).catch(() => null);
  if (turn !== latest) return;
  games = page?.items ?? games;
  draw();
  if (!page || leftBehind()) timer = setTimeout(refresh, RECHECK_MS);
}

/** @returns {Match | undefined} */
function leftBehind() {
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
  const bar = landmark("playing");
  const game = leftBehind();
  const href = game && `/m/${game.id}`;
  // Drawing the same bar again would take its focus, and have it read out again.
  if (href === bar.querySelector("a")?.getAttribute("href")) return;
  fill(bar, href && h("a", { href }, "You have a game in progress. ", h("u", {}, "Return to it")));
}
