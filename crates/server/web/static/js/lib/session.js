// Holds the signed-in player and the server's settings. It fires `change` when the player changes.

import { get, hasCode } from "./api.js";
import { getStored, setStored } from "./storage.js";

/** @import {Credentials, Player, ServerInfo} from "./types.js" */

class Session extends EventTarget {
  /** @type {Player | null} */
  player = null;
  /** @type {ServerInfo} */
  server = { version: "", registration: "open", chat: "all", private: false, rating_system: "glicko2" };

  /** @returns {string | null} */
  get token() {
    return getStored("token");
  }

  /** @returns {boolean} whether matches and names may be read */
  get canBrowse() {
    return this.player !== null || !this.server.private;
  }

  /** @returns {Promise<void>} */
  async start() {
    [this.server] = await Promise.all([get("/server", { token: null }), this.refresh()]);
  }

  /** @returns {Promise<void>} */
  async refresh() {
    try {
      this.update(this.token ? await get("/me") : null);
    } catch (error) {
      if (!hasCode(error, "unauthorized", "forbidden")) throw error;
      this.clear();
    }
  }

  /**
   * @param {Credentials} credentials
   * @returns {void}
   */
  signIn({ player, token }) {
    setStored("token", token);
    this.update(player);
  }

  /** @returns {void} */
  clear() {
    setStored("token", null);
    this.update(null);
  }

  /**
   * @param {Player | null} player
   * @returns {void}
   */
  update(player) {
    const hasPlayerChanged = player?.id !== this.player?.id;
    this.player = player;
    this.dispatchEvent(new Event("update"));
    if (hasPlayerChanged) this.dispatchEvent(new Event("change"));
  }
}

export const session = new Session();

// Another tab has signed in or out.
addEventListener("storage", (event) => {
  if (event.key === "boardhall.token") session.refresh().catch(() => {});
});
