// Holds the token that requests and the socket share.

/** @import {Token} from "./types.js" */

export class TokenSource {
  /** @type {Token} */
  #given;
  /** @type {Promise<string> | null} */
  #fetched = null;

  /** @param {Token} [token] */
  constructor(token = null) {
    this.#given = token;
  }

  /** @returns {Token} */
  get given() {
    return this.#given;
  }

  /** @param {Token} token */
  set given(token) {
    [this.#given, this.#fetched] = [token, null];
  }

  /** @returns {Promise<string | null>} */
  async get() {
    const given = this.#given;
    if (typeof given !== "function") return given;
    this.#fetched ??= Promise.resolve().then(given);
    try {
      return await this.#fetched;
    } catch (error) {
      this.#fetched = null;
      throw error;
    }
  }

  /**
   * Notes that the server has refused a token. Many requests may report the same one.
   * @param {string | null} refused
   * @returns {Promise<boolean>} whether there is another to try
   */
  async renew(refused) {
    const fetched = this.#fetched;
    if ((await this.get()) === refused && this.#fetched === fetched) this.#fetched = null;
    return (await this.get()) !== refused;
  }
}
