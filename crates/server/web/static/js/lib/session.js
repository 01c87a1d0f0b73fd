// Who is signed in, and what kind of server this is. It fires `change` when the player does.

import { get, hasCode } from "./api.js";
import { recall, remember } from "./storage.js";

/** @import {Credentials, Player, ServerInfo} from "./types.js" */

class Session extends EventTarget {
  /** @type {Player | null} */
  player = null;
  /** @type {ServerInfo} */
  server = { version: "", registration: "open", chat: "all", private: false, rating_system: "glicko2" };

  /** @returns {string | null} */
  get token() {
    return recall("token");
  }

  /** @returns {boolean} whether matches and names may be read */
  get mayLook() {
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
      this.forget();
    }
  }

  /**
   * @param {Credentials} credentials
   * @returns {void}
   */
  adopt({ player, token }) {
    remember("token", token);
    this.update(player);
  }

  /** @returns {void} */
  forget() {
    remember("token", null);
    this.update(null);
  }

  /**
   * @param {Player | null} player
   * @returns {void}
   */
  update(player) {
    const isSomeoneElse = player?.id !== this.player?.id;
    this.player = player;
    this.dispatchEvent(new Event("update"));
    if (isSomeoneElse) this.dispatchEvent(new Event("change"));
  }
}

export const session = new Session();

// Another tab has signed in or out.
addEventListener("storage", (event) => {
  if (event.key === "boardhall.token") session.refresh().catch(() => {});
});
