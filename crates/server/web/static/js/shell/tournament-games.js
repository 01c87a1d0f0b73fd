// Takes a player to their board when a tournament seats them.

import { isRealTime } from "../lib/format.js";
import { isOver, ownSeat } from "../lib/matches.js";
import { pagePath } from "../lib/paths.js";
import { getStored, setStored } from "../lib/storage.js";
import { ownMatches } from "./own-matches.js";
import { isShowing, navigate } from "./router.js";

/** @import {Match} from "../lib/types.js" */

/** In an arena the next game can be ready at once, so the last one's result stays this long. */
const RESULT_MS = 2500;
const AFTER_DIALOG_MS = 300;
const REMEMBERED = 20;

let resultShownAt = -Infinity;
let timer = 0;

/** @returns {void} */
export function startTournamentGames() {
  ownMatches.addEventListener("change", (event) => {
    const { match } = /** @type {CustomEvent} */ (event).detail ?? {};
    if (match && isOver(match) && isShowing(match.id)) resultShownAt = performance.now();
    goToBoard();
  });
}

/**
 * It happens once for each game, so that the player can look elsewhere afterwards.
 * @returns {void}
 */
function goToBoard() {
  clearTimeout(timer);
  const playing = ownMatches.all.filter((match) => match.status === "in_progress" && ownSeat(match) !== null);
  /** @type {string[]} */
  const visited = JSON.parse(getStored("tournament-games", "sessionStorage") ?? "[]");
  const [shown, waiting] = [
    playing.find(({ id }) => isShowing(id)),
    playing.filter(({ id, tournament_id }) => tournament_id && !visited.includes(id)),
  ];
  const next = shown ? waiting.find((match) => match === shown) : waiting.find(mayInterrupt);
  if (!next && waiting.length > 0 && document.querySelector("dialog[open]"))
    timer = setTimeout(goToBoard, AFTER_DIALOG_MS);
  if (!next) return;
  const untilSeen = resultShownAt + RESULT_MS - performance.now();
  if (!shown && untilSeen > 0) return void (timer = setTimeout(goToBoard, untilSeen));
  setStored("tournament-games", JSON.stringify([next.id, ...visited].slice(0, REMEMBERED)), "sessionStorage");
  if (!shown) navigate(`/m/${next.id}`);
}

/**
 * @param {Match} match
 * @returns {boolean}
 */
function mayInterrupt(match) {
  if (document.querySelector("dialog[open], .projector, .slips") || match.ply >= 2) return false;
  // A game of days can wait.
  return !match.clock || isRealTime(match.clock) || pagePath() === `/t/${match.tournament_id}`;
}
