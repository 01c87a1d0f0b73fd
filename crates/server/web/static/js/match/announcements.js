// Reports match events through screen-reader announcements, sounds and the tab's title.

import { announce, toast } from "../lib/feedback.js";
import { gameName } from "../lib/format.js";
import { setTitle } from "../shell/title.js";
import { isOver } from "../lib/matches.js";
import { OFFER_KINDS, offerText } from "./offers.js";
import { outcomeOf, sideOf } from "./outcome.js";
import { sound } from "../lib/sounds.js";

/** @import {Match, Move} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

/** @type {Record<string, string>} */
const CHESS_WORDS = {
  K: "king",
  Q: "queen",
  R: "rook",
  B: "bishop",
  N: "knight",
  x: "takes",
  "=": "promotes to",
  "+": "check",
  "#": "checkmate",
  "O-O": "castles kingside",
  "O-O-O": "castles queenside",
};

/**
 * @param {MatchState} state
 * @returns {void}
 */
export function startAnnouncements(state) {
  /** @returns {void} */
  const updateTitle = () => {
    const names = state.match.seats.flatMap(({ player }) => player?.name ?? []);
    const subject = names.length > 1 ? names.join(" – ") : gameName(state.match);
    setTitle(state.mayMove ? `● Your turn · ${subject}` : subject);
  };
  state.onChange((before, frame) => {
    updateTitle();
    if (state.match.seq === before.seq) return;
    announcePlay(state, before);
    announceOffers(state, before, frame?.cause);
  });
  updateTitle();
}

/**
 * @param {MatchState} state
 * @param {Match} before
 * @returns {void}
 */
function announcePlay({ match, seat, mayMove }, before) {
  const messages = [];
  const move = match.ply > before.ply ? match.moves.at(-1) : undefined;
  const hasStarted = before.status === "waiting" && match.status === "in_progress";
  const hasEnded = isOver(match) && !isOver(before);
  if (hasStarted) messages.push("The game has started");
  if (move) messages.push(`${sideOf(match, move.seat)}: ${spoken(match, move)}`);
  if (match.ply < before.ply) messages.push("The move was taken back");
  for (const each of match.seats)
    if (each.out && !before.seats[each.seat]?.out) messages.push(`${sideOf(match, each.seat)} is out`);
  if (hasEnded) messages.push(...Object.values(outcomeOf(match, seat)));
  if (messages.length === 0) return;
  announce(`${messages.join(". ")}.${mayMove ? " Your turn." : ""}`);
  if (!hasStarted) sound(hasEnded ? "end" : move?.captured ? "capture" : "move");
}

/**
 * @param {MatchState} state
 * @param {Match} before
 * @param {string | undefined} cause
 * @returns {void}
 */
function announceOffers({ match, seat, declining }, before, cause) {
  if (seat === null) return;
  for (const kind of OFFER_KINDS) {
    const [was, is] = [before.offers[kind], match.offers[kind]];
    if (was.length === 0 && is.length > 0 && !is.includes(seat)) {
      announce(offerText(match, kind));
      sound("offer");
    }
    if (cause === "offer" && was.includes(seat) && is.length === 0 && declining !== kind)
      toast(`The ${kind} was declined.`);
  }
}

/**
 * @param {Match} match
 * @param {Move} move
 * @returns {string}
 */
function spoken({ game }, { notation }) {
  if (game === "connect_four") return `column ${notation}`;
  if (game === "tic_tac_toe") return `row ${notation.replace(",", ", column ")}`;
  if (game !== "chess") return notation;
  const words = notation.match(/O-O-O|O-O|[a-h][1-8]|./g) ?? [];
  return words.map((word) => CHESS_WORDS[word] ?? word).join(" ");
}
