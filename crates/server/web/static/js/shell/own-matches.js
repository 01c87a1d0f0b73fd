// Follows the player's unfinished matches and invitations, on every page.

import { getPages } from "../lib/api.js";
import { matchAfter } from "../../boardhall/match-events.js";
import { isInvited, isOver, ownSeat } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** @import {Frame} from "../../boardhall/types.js" */
/** @import {Match} from "../lib/types.js" */

const MOST_LISTED = 200;
/** Watches that are left for the page itself. */
const SPARE_WATCHES = 10;
const RETRY_MS = 3000;

/** It fires `change`. If that is about one match, the event's `detail` has the `match` and what it was `before`. */
class OwnMatches extends EventTarget {
  /** @type {Map<string, Match> | null} by id; null until they have been read */
  byId = null;
  /** @type {Map<string, AbortController>} */
  #watches = new Map();
  #latestRead = 0;

  /** @returns {Match[]} newest first */
  get all() {
    return [...(this.byId?.values() ?? [])].sort((one, other) => other.id.localeCompare(one.id));
  }

  /** @returns {void} */
  start() {
    for (const type of ["ready", "invited", "match_started"]) socket.on(type, () => this.refresh());
    addEventListener("pagechange", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    session.addEventListener("change", () => {
      this.#watches.forEach((watch) => watch.abort());
      this.#watches.clear();
      this.byId = null;
      this.#latestRead++;
      this.dispatchEvent(new CustomEvent("change"));
    });
  }

  /**
   * Finds new matches. Those that are being watched are up to date already.
   * @returns {Promise<void>}
   */
  async refresh() {
    if (!session.player || !socket.isReady) return;
    const read = ++this.#latestRead;
    const page = await getPages("/me/matches", MOST_LISTED).catch(() => null);
    if (read !== this.#latestRead) return;
    if (!page) return void setTimeout(() => this.refresh(), RETRY_MS);
    const watched = this.all.filter(({ id }) => this.#watches.has(id));
    this.byId = new Map([...page.items, ...watched].map((match) => [match.id, match]));
    for (const { id } of page.items) this.#watch(id);
    this.dispatchEvent(new CustomEvent("change"));
  }

  /**
   * @param {string} id
   * @returns {void}
   */
  #watch(id) {
    if (this.#watches.has(id) || this.#watches.size >= session.server.limits.watches_per_socket - SPARE_WATCHES) return;
    const watch = new AbortController();
    this.#watches.set(id, watch);
    const onFrame = (/** @type {Frame} */ frame) => this.#receive(id, frame);
    socket.watch(id, { onFrame, onError: () => this.#unwatch(id), signal: watch.signal, isPassive: true });
  }

  /**
   * @param {string} id
   * @returns {void}
   */
  #unwatch(id) {
    this.#watches.get(id)?.abort();
    this.#watches.delete(id);
  }

  /**
   * @param {string} id
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(id, frame) {
    const before = this.byId?.get(id);
    const match = before && matchAfter(before, frame);
    if (!match || match === before) return;
    this.byId?.set(id, match);
    if (isOver(match) || (ownSeat(match) === null && !isInvited(match))) {
      this.byId?.delete(id);
      this.#unwatch(id);
    }
    this.dispatchEvent(new CustomEvent("change", { detail: { match, before } }));
  }
}

export const ownMatches = new OwnMatches();
