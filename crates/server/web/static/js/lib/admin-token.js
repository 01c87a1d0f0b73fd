// Keeps the admin token for one tab, and for as long as the same player, or nobody, is signed in.

import { session } from "./session.js";
import { getStored, setStored } from "./storage.js";

/** @returns {string | null} */
export function adminToken() {
  const [playerId, token = null] = JSON.parse(getStored("admin-token", "sessionStorage") ?? "[]");
  return playerId === (session.player?.id ?? null) ? token : null;
}

/**
 * @param {string | null} token
 * @returns {void}
 */
export function setAdminToken(token) {
  setStored("admin-token", token && JSON.stringify([session.player?.id, token]), "sessionStorage");
  session.browseWith(token);
}
