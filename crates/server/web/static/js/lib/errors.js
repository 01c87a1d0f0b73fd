// Turns the API's refusals into words for people.

/** @type {[RegExp, string][]} what the server says to programs, and the same for people */
const WORDINGS = [
  [/^must be from (\d+) to \1\b.*/, "it can only be $1 with these settings"],
  [/^must be from/, "it must be from"],
  [/^this match cannot be rated.*/, "only a game for two, with the usual rules and start, can be rated"],
  [
    /^a draw is claimed under.*/,
    "a draw can be claimed once a position has come three times, or after fifty moves with no capture or pawn move",
  ],
  [/.*(Authorization: Bearer|token is not valid|auth frame).*/, "you are not signed in"],
  [/^the database cannot be.*/, "the server is having trouble; try again in a moment"],
  [/^too many (commands|reads|requests from this address)/, "that was too fast"],
  [/^U\+\w+ is a control( or invisible)? character/, "it has a hidden character; try typing it instead of pasting"],
  [/^it is wrong$/, "that is not your current password"],
  [/^the free seat is kept.*/, "this game is kept for someone else"],
  [/^every seat is taken/, "someone else got there first"],
];

/** A failed request. Its `code` is the server's, or `offline` if there was no response. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   */
  constructor(code, detail) {
    const [, field, cause = detail] = /^([a-z_]+)[\w.[\]]*: (.*)/s.exec(detail) ?? [];
    const words = WORDINGS.reduce((text, [pattern, wording]) => text.replace(pattern, wording), cause);
    super(words.charAt(0).toUpperCase() + words.slice(1));
    this.code = code;
    /** The request's field at fault, if one is. */
    this.field = code === "name_taken" ? "name" : field;
  }

  /** @returns {ApiError} */
  static offline() {
    return new ApiError("offline", "the server cannot be reached");
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * @param {unknown} error
 * @returns {boolean} whether the same request may work later
 */
export function isTransient(error) {
  return hasCode(error, "offline", "unavailable", "rate_limited");
}
