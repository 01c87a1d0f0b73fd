// Says what the viewer may do to the club, by their role or by the admin token.

import { adminToken } from "./admin-token.js";
import { call } from "./api.js";
import { session } from "./session.js";

/** @import {CallOptions} from "../../boardhall/types.js" */

export const ROLES = { player: "Player", organiser: "Organiser", admin: "Admin" };

/** @returns {boolean} */
export function isAdmin() {
  return adminToken() !== null || session.player?.role === "admin";
}

/** @returns {boolean} whether they are at least an organiser */
export function isStaff() {
  return isAdmin() || session.player?.role === "organiser";
}

/** @returns {string | null} */
export function staffToken() {
  return adminToken() ?? session.token;
}

/**
 * @param {string} method
 * @param {string} path under /admin
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export function callAsStaff(method, path, options) {
  return call(method, `/admin${path}`, { ...options, token: staffToken() });
}
