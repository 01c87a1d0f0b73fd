// Holds the signed-in player and the server's settings. It fires `update` when anything about the player changes, and
// then `change` if it is another player.

import { randomKey } from "../../boardhall/http.js";
import { get, hall, post } from "./api.js";
import { hasCode } from "./errors.js";
import { fullKey, getStored, setStored } from "./storage.js";

/** @import {Credentials, Player, ServerInfo} from "./types.js" */

class Session extends EventTarget {
  /** @type {Player | null} */
  player = null;
  /** @type {string | null} */
  token = null;
  /** @type {{reason: string | null, name?: string} | null} why the server signed the last player out */
  signOut = null;
  /** @type {string | null} the admin token, with which someone who is no player reads a private server */
  #standIn = null;
  /** @type {ServerInfo} */
  server = {
    version: "",
    name: "Boardhall",
    phrases: [],
    registration: "open",
    chat: "all",
    private: false,
    oidc_name: null,
    tournaments: "organisers",
    rating_system: "glicko2",
    limits: { away_ms: 0, watches_per_socket: 0 },
  };

  /** @returns {boolean} whether matches and names may be read */
  get canBrowse() {
    return this.player !== null || this.#standIn !== null || !this.server.private;
  }

  /**
   * @param {string | null} token
   * @returns {void}
   */
  browseWith(token) {
    this.#standIn = token;
    this.#become(this.player, this.token);
  }

  /**
   * Reads the club's settings again, which an admin may have changed.
   * @returns {Promise<void>}
   */
  async refreshServer() {
    const server = await get("/server", { token: null });
    const couldBrowse = this.canBrowse;
    this.server = server;
    this.#become(this.player, this.token);
    if (this.canBrowse !== couldBrowse) this.dispatchEvent(new Event("change"));
  }

  /** @returns {Promise<void>} */
  async start() {
    [this.server] = await Promise.all([get("/server", { token: null }), this.refresh()]);
  }

  /**
   * Reads the player whose token is stored, which another tab may have changed.
   * @returns {Promise<void>}
   */
  async refresh() {
    const token = getStored("token");
    const isCurrent = () => token === getStored("token");
    try {
      const player = token ? await get("/me", { token }) : null;
      if (isCurrent()) this.#become(player, token);
    } catch (error) {
      if (!hasCode(error, "unauthorized", "forbidden")) throw error;
      const { reason } = await get("/sessions/current/revocation", { token }).catch(() => ({ reason: null }));
      if (isCurrent()) this.clear({ reason, name: this.player?.name });
    }
  }

  /**
   * Makes an account. If the reply is lost, asking again for the same name gets that account rather than a refusal.
   * @param {{name: string | null, code?: string}} body
   * @returns {Promise<void>}
   */
  async signUp(body) {
    const [earlierName, earlierKey] = JSON.parse(getStored("sign-up", "sessionStorage") ?? "[]");
    const key = earlierName === body.name ? earlierKey : randomKey();
    setStored("sign-up", JSON.stringify([body.name, key]), "sessionStorage");
    this.signIn(await post("/players", body, { token: null, idempotencyKey: key }));
  }

  /**
   * @param {Credentials} credentials
   * @returns {void}
   */
  signIn({ player, token }) {
    setStored("sign-up", null, "sessionStorage");
    setStored("token", token);
    this.#become(player, token);
  }

  /**
   * @param {Session["signOut"]} [signOut] absent when it was the player's own choice
   * @returns {void}
   */
  clear(signOut = null) {
    setStored("token", null);
    this.signOut = signOut;
    this.#become(null, null);
  }

  /**
   * Takes on a change that this tab has made to the player, and tells the other tabs.
   * @param {Player} player
   * @returns {void}
   */
  update(player) {
    if (player.id !== this.player?.id) return;
    setStored("player-changed", String(Date.now()));
    this.#become(player, this.token);
  }

  /**
   * @param {Player | null} player
   * @param {string | null} token
   * @returns {void}
   */
  #become(player, token) {
    const before = this.player;
    [this.player, this.token] = [player, token];
    if (player) this.signOut = null;
    // Storage is shared with other tabs, so it is not read for each call: this page acts only for the player that it shows.
    hall.token = token ?? (this.server.private ? this.#standIn : null);
    this.dispatchEvent(new Event("update"));
    if (player?.id === before?.id) return;
    if (before) this.dispatchEvent(new Event("leave"));
    this.dispatchEvent(new Event("change"));
  }
}

/** Before a `change` that ends a player's use of this browser, it also fires `leave`. */
export const session = new Session();

/** @returns {void} */
export function refreshSession() {
  session.refresh().catch(() => {});
}

/** @returns {void} */
export function refreshServer() {
  session.refreshServer().catch(() => {});
}

addEventListener("storage", ({ key }) => {
  if (key === fullKey("token") || key === fullKey("player-changed")) refreshSession();
});
