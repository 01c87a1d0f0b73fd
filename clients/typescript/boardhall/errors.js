// The one error that a request can fail with.

/** @import {ErrorCode} from "./types.js" */

/** A refusal by the server, or the lack of any reply. */
export class BoardhallError extends Error {
  /**
   * @param {ErrorCode} code the server's, or `offline` if there was no reply
   * @param {string} detail
   * @param {number} [retryAfterMs] how long the server asks the client to wait
   */
  constructor(code, detail, retryAfterMs) {
    super(detail);
    this.name = "BoardhallError";
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }

  /**
   * @param {unknown} [cause]
   * @returns {BoardhallError} for a request that may or may not have been done
   */
  static offline(cause) {
    return Object.assign(new BoardhallError("offline", "the server cannot be reached"), { cause });
  }
}

/**
 * @param {unknown} error
 * @param {...ErrorCode} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof BoardhallError && codes.includes(error.code);
}

/**
 * @param {unknown} error
 * @returns {boolean} whether the same request may work later
 */
export function isTransient(error) {
  return hasCode(error, "offline", "unavailable", "rate_limited", "in_progress");
}
