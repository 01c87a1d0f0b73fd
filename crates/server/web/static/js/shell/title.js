// Sets the tab's title, in which news comes first until it has been seen.

import { session } from "../lib/session.js";

let subject = "";
let news = "";
let newsMatchId = "";

/**
 * @param {string} [title]
 * @returns {void}
 */
export function setTitle(title = "") {
  subject = title;
  draw();
}

/**
 * @param {string} text
 * @param {string} [matchId] what it is about
 * @returns {void}
 */
export function setTitleNews(text, matchId = "") {
  [news, newsMatchId] = [text, matchId];
  draw();
}

/**
 * @param {string} matchId
 * @returns {void}
 */
export function withdrawTitleNews(matchId) {
  if (matchId === newsMatchId) setTitleNews("");
}

/** @returns {void} */
function draw() {
  document.title = [news && `● ${news}`, subject, session.server.name].filter(Boolean).join(" · ");
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => setTitleNews(""), { capture: true });
