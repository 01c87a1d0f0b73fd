// Turns the API's refusals into words for people.

import { BoardhallError } from "../../boardhall/errors.js";

export { BoardhallError, hasCode, isTransient } from "../../boardhall/errors.js";

/** @type {[RegExp, string][]} what the server says to programs, and the same for people */
const WORDINGS = [
  [/^must be from (\d+) to \1\b.*/, "it can only be $1 with these settings"],
  [/^must be from/, "it must be from"],
  [/^this match cannot be rated.*/, "only a game for two, with the usual rules and start, can be rated"],
  [
    /^a draw is claimed under.*/,
    "a draw can be claimed once a position has come three times, or after fifty moves with no capture or pawn move",
  ],
  [/.*(Authorization: Bearer|token is not valid|token has expired|auth frame).*/, "you are not signed in"],
  [/^the database cannot be.*/, "the server is having trouble; try again in a moment"],
  [/^too many (commands|reads|requests from this address)/, "that was too fast"],
  [/^U\+\w+ is a control( or invisible)? character/, "it has a hidden character; try typing it instead of pasting"],
  [/^it is wrong$/, "that is not your current password"],
  [/^the free seat is kept.*/, "this game is kept for someone else"],
  [/^every seat is taken/, "someone else got there first"],
];

/**
 * @param {BoardhallError} error
 * @returns {{words: string, field: string | undefined}} with the request's field at fault, if one is
 */
export function explain({ code, message }) {
  const [, field, cause = message] = /^([a-z_]+)[\w.[\]]*: (.*)/s.exec(message) ?? [];
  const words = WORDINGS.reduce((text, [pattern, wording]) => text.replace(pattern, wording), cause);
  return { words: words.charAt(0).toUpperCase() + words.slice(1), field: code === "name_taken" ? "name" : field };
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  if (error instanceof BoardhallError) return explain(error).words;
  return error instanceof Error ? error.message : String(error);
}
