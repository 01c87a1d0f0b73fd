// The search for an opponent. It lives outside the page, which is shown afresh on signing in.

import { call, get, hasCode, post } from "../lib/api.js";
import { toast, toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { navigate } from "../shell/router.js";

/** @import {TimeControl} from "../lib/types.js" */

/** @typedef {{game: string, clock: TimeControl | null}} Wish */
/** @typedef {{id: string, status: string, match_id: string | null}} Ticket */
/** @typedef {{wish: Wish, since: number, token: string | null, ticket: Ticket | null, stop: AbortController}} Search */

const POLL_SECONDS = 45;
const RETRY_MS = 2000;
const PASSING_FAULTS = ["offline", "unavailable", "rate_limited"];

/** It fires `change` when a search begins or ends. */
class Queue extends EventTarget {
  /** @type {Search | null} */
  search = null;
  /**
   * Joining and leaving take turns: asking again before a ticket is withdrawn would return that same ticket.
   * @type {Promise<unknown>}
   */
  #lastRequest = Promise.resolve();

  /**
   * Looks for an opponent, in place of any earlier search, and opens the match.
   * @param {Wish} wish
   * @returns {Promise<void>}
   */
  async seek(wish) {
    this.cancel();
    const search = { wish, since: performance.now(), token: session.token, ticket: null, stop: new AbortController() };
    this.#become(search);
    try {
      const { match_id: matchId } = await this.#follow(search);
      if (this.search !== search) return;
      this.#become(null);
      if (matchId) navigate(`/m/${matchId}`);
      else toast("The search was ended from another tab or device.");
    } catch (error) {
      if (this.search !== search) return;
      this.cancel();
      toastError(error);
    }
  }

  /** @returns {void} */
  cancel() {
    const { search } = this;
    if (!search) return;
    this.#become(null);
    this.#inTurn(() => withdraw(search));
  }

  /**
   * @param {Search} search
   * @returns {Promise<Ticket>} once it has stopped waiting
   */
  async #follow(search) {
    const { signal } = search.stop;
    let wasCutOff = false;
    socket.on("lost", () => (wasCutOff = true), signal);
    for (;;) {
      signal.throwIfAborted();
      try {
        /** @type {Ticket} */
        const ticket = search.ticket
          ? await get(`/queue/${search.ticket.id}`, { query: { wait: POLL_SECONDS }, signal })
          : await this.#inTurn(
              async () => (search.ticket = await post("/queue", search.wish, { token: search.token })),
            );
        if (ticket.match_id || (ticket.status === "cancelled" && !wasCutOff)) return ticket;
        // The server drops the ticket of someone it has not heard from.
        if (ticket.status === "cancelled") search.ticket = null;
        wasCutOff = !socket.isReady;
      } catch (error) {
        // A restart forgets every ticket.
        if (search.ticket && hasCode(error, "not_found")) search.ticket = null;
        else if (hasCode(error, ...PASSING_FAULTS)) {
          wasCutOff = true;
          await reconnection();
        } else throw error;
      }
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   * @returns {Promise<T>}
   */
  #inTurn(request) {
    const answer = this.#lastRequest.then(request);
    this.#lastRequest = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {Search | null} search
   * @returns {void}
   */
  #become(search) {
    this.search?.stop.abort();
    this.search = search;
    this.dispatchEvent(new Event("change"));
  }
}

export const queue = new Queue();

addEventListener("pagechange", () => location.pathname !== "/" && queue.cancel());
addEventListener("pagehide", () => queue.cancel());
session.addEventListener("change", () => queue.cancel());

/**
 * @param {Search} search
 * @returns {Promise<void>}
 */
async function withdraw(search) {
  const { ticket, token } = search;
  if (!ticket) return;
  try {
    await call("DELETE", `/queue/${ticket.id}`, { token, keepalive: true });
  } catch (error) {
    // `not_allowed` means it was paired first, and the shell announces that match.
    if (!hasCode(error, ...PASSING_FAULTS)) return;
    // An open socket would keep the ticket alive for ever.
    reconnection().then(() => {
      if (queue.search?.ticket?.id !== ticket.id) withdraw(search);
    });
  }
}

/** @returns {Promise<void>} settles when the server is worth trying again */
function reconnection() {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const finish = () => resolve(waiting.abort());
    socket.on("ready", finish, waiting.signal);
    setTimeout(() => socket.isReady && finish(), RETRY_MS);
  });
}
