// Runs the matchmaking search. Its state outlives the page, which is rendered again on signing in.

import { call, get, hasCode, post } from "../lib/api.js";
import { toast, toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { navigate } from "../shell/router.js";

/** @import {TimeControl} from "../lib/types.js" */

/** @typedef {{game: string, clock: TimeControl | null}} TicketRequest */
/** @typedef {{id: string, status: string, match_id: string | null}} Ticket */
/** @typedef {{ticketRequest: TicketRequest, since: number, token: string | null, ticket: Ticket | null, stop: AbortController}} Search */

const POLL_SECONDS = 45;
const RETRY_MS = 2000;
const TRANSIENT_ERRORS = ["offline", "unavailable", "rate_limited"];

/** The queue fires `change` when a search begins or ends. */
class Queue extends EventTarget {
  /** @type {Search | null} */
  search = null;
  /**
   * Requests run in order, because joining again before a ticket is withdrawn would return that same ticket.
   * @type {Promise<unknown>}
   */
  #lastRequest = Promise.resolve();

  /**
   * Looks for an opponent, in place of any earlier search, and opens the match.
   * @param {TicketRequest} ticketRequest
   * @returns {Promise<void>}
   */
  async seek(ticketRequest) {
    this.cancel();
    const search = {
      ticketRequest,
      since: performance.now(),
      token: session.token,
      ticket: null,
      stop: new AbortController(),
    };
    this.#setSearch(search);
    try {
      const { match_id: matchId } = await this.#pollTicket(search);
      if (this.search !== search) return;
      this.#setSearch(null);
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
    this.#setSearch(null);
    this.#runInOrder(() => withdraw(search));
  }

  /**
   * @param {Search} search
   * @returns {Promise<Ticket>} once it has stopped waiting
   */
  async #pollTicket(search) {
    const { signal } = search.stop;
    let wasDisconnected = false;
    socket.on("disconnected", () => (wasDisconnected = true), signal);
    for (;;) {
      signal.throwIfAborted();
      try {
        /** @type {Ticket} */
        const ticket = search.ticket
          ? await get(`/queue/${search.ticket.id}`, { query: { wait: POLL_SECONDS }, signal })
          : await this.#runInOrder(
              async () => (search.ticket = await post("/queue", search.ticketRequest, { token: search.token })),
            );
        if (ticket.match_id || (ticket.status === "cancelled" && !wasDisconnected)) return ticket;
        // The server cancels the ticket of a player who was disconnected.
        if (ticket.status === "cancelled") search.ticket = null;
        wasDisconnected = !socket.isReady;
      } catch (error) {
        // A server restart loses every ticket.
        if (search.ticket && hasCode(error, "not_found")) search.ticket = null;
        else if (hasCode(error, ...TRANSIENT_ERRORS)) {
          wasDisconnected = true;
          await waitForReconnect();
        } else throw error;
      }
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   * @returns {Promise<T>}
   */
  #runInOrder(request) {
    const result = this.#lastRequest.then(request);
    this.#lastRequest = result.catch(() => {});
    return result;
  }

  /**
   * @param {Search | null} search
   * @returns {void}
   */
  #setSearch(search) {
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
    // `not_allowed` means that the ticket was paired first, and a notification links to that match.
    if (!hasCode(error, ...TRANSIENT_ERRORS)) return;
    // An open socket would keep the ticket alive for ever.
    waitForReconnect().then(() => {
      if (queue.search?.ticket?.id !== ticket.id) withdraw(search);
    });
  }
}

/** @returns {Promise<void>} settles when the server is worth trying again */
function waitForReconnect() {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const finish = () => resolve(waiting.abort());
    socket.on("ready", finish, waiting.signal);
    setTimeout(() => socket.isReady && finish(), RETRY_MS);
  });
}
