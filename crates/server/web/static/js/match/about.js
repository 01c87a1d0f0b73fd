// What is being played, who is watching, and the viewer's own tools.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { clockName, gameName } from "../lib/words.js";
import { button, redraw } from "./parts.js";
import { soundToggle } from "./sounds.js";

/** @import {Feed} from "./feed.js" */

const DOWNLOAD_MS = 60_000;

/**
 * @param {Feed} feed
 * @param {() => void} flip
 * @returns {HTMLElement}
 */
export function createAbout(feed, flip) {
  const { id, game, clock, rated, tag } = feed.match;
  const terms = [clockName(clock), rated ? "Rated" : "Casual", tag].filter(Boolean).join(" · ");
  const facts = h("p", { class: "muted" });
  /** @returns {void} */
  const draw = () => redraw(facts, terms, feed.spectators > 0 && ` · ${feed.spectators}\u00a0watching`);
  feed.onChange(draw);
  draw();
  const chessTools = [
    button("Flip board", flip, "small quiet"),
    button("Save PGN", () => downloadPgn(id), "small quiet"),
  ];
  return h(
    "div",
    { class: "match-about card" },
    h("h1", {}, gameName(feed.match)),
    facts,
    h("div", { class: "match-tools" }, soundToggle(), game === "chess" && chessTools),
  );
}

/**
 * A plain link would carry no token, which a private server needs.
 * @param {string} matchId
 * @returns {Promise<void>}
 */
async function downloadPgn(matchId) {
  try {
    const href = URL.createObjectURL(
      new Blob([await get(`/matches/${matchId}/pgn`)], { type: "application/x-chess-pgn" }),
    );
    h("a", { href, download: `boardhall-${matchId}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  } catch (error) {
    toastError(error);
  }
}
