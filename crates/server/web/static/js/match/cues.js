// News for those who are not looking at the board: speech, sounds and the tab's title.

import { announce, toast } from "../lib/feedback.js";
import { gameName } from "../lib/words.js";
import { setTitle } from "../shell/router.js";
import { isOver } from "./feed.js";
import { OFFER_KINDS, offerText } from "./offers.js";
import { outcomeOf, sideOf } from "./outcome.js";
import { sound } from "./sounds.js";

/** @import {Match, Move} from "../lib/types.js" */
/** @import {Feed} from "./feed.js" */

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
 * @param {Feed} feed
 * @returns {void}
 */
export function startCues(feed) {
  /** @returns {void} */
  const entitle = () => {
    const names = feed.match.seats.flatMap(({ player }) => player?.name ?? []);
    const subject = names.length > 1 ? names.join(" – ") : gameName(feed.match);
    setTitle(feed.mayMove ? `● Your turn · ${subject}` : subject);
  };
  feed.onChange((before, frame) => {
    entitle();
    if (feed.match.seq === before.seq) return;
    tellOfPlay(feed, before);
    tellOfOffers(feed, before, frame?.cause);
  });
  entitle();
}

/**
 * @param {Feed} feed
 * @param {Match} before
 * @returns {void}
 */
function tellOfPlay({ match, seat, mayMove }, before) {
  const news = [];
  const move = match.ply > before.ply ? match.moves.at(-1) : undefined;
  const hasStarted = before.status === "waiting" && match.status === "in_progress";
  const hasEnded = isOver(match) && !isOver(before);
  if (hasStarted) news.push("The game has started");
  if (move) news.push(`${sideOf(match, move.seat)}: ${spoken(match, move)}`);
  if (match.ply < before.ply) news.push("The move was taken back");
  for (const each of match.seats)
    if (each.out && !before.seats[each.seat]?.out) news.push(`${sideOf(match, each.seat)} is out`);
  if (hasEnded) news.push(...Object.values(outcomeOf(match, seat)));
  if (news.length === 0) return;
  announce(`${news.join(". ")}.${mayMove ? " Your turn." : ""}`);
  sound(hasEnded ? "end" : hasStarted ? "start" : move?.captured ? "capture" : "move");
}

/**
 * @param {Feed} feed
 * @param {Match} before
 * @param {string | undefined} cause
 * @returns {void}
 */
function tellOfOffers({ match, seat, declining }, before, cause) {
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
