// Runs the search for an opponent, which goes on from page to page.

import { call, get, post } from "../lib/api.js";
import { hasCode, isTransient } from "../lib/errors.js";
import { toast, toastError } from "../lib/feedback.js";
import { clockName, nameOf } from "../lib/format.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { getStored, setStored } from "../lib/storage.js";
import { isShowing, navigate } from "./router.js";

/** @import {TimeControl} from "../lib/types.js" */
/** @typedef {{game: string, clock: TimeControl | null}} TicketRequest */
/** @typedef {{id: string, status: string, match_id: string | null}} Ticket */
/**
 * @typedef {object} Search
 * @property {TicketRequest} ticketRequest
 * @property {number} since
 * @property {string | null} token
 * @property {string} [ticketId] absent while a request for a ticket is unanswered
 * @property {AbortController} stop
 * @property {boolean} isCancelling the server has yet to confirm it
 * @property {boolean} hasOtherGame a game has started, which may or may not be this search's
 */

const POLL_SECONDS = 45;
const RETRY_MS = 2000;

/** The queue fires `change` when a search begins, is being cancelled, or ends. */
class Queue extends EventTarget {
  /** @type {Search | null} */
  search = null;
  /**
   * Requests run in order, so that a withdrawal never overtakes its own ticket, or takes a later one with it.
   * @type {Promise<unknown>}
   */
  #lastRequest = Promise.resolve();

  /** @returns {void} */
  start() {
    // The last page in this tab may have gone before it could withdraw its ticket.
    if (getStored("searching", "sessionStorage")) {
      this.#withdraw(session.token).then(() => this.#setSearch(this.search));
      toast("Your search for an opponent ended when the page was reloaded.");
    }
    addEventListener("pagehide", () => {
      if (this.search) call("DELETE", "/queue", { keepalive: true }).catch(() => {});
    });
    session.addEventListener("leave", () => {
      this.cancel();
      this.#setSearch(null);
    });
    socket.on("match_started", () => {
      if (!this.search) return;
      this.search.hasOtherGame = true;
      this.#withdraw(this.search.token);
    });
  }

  /**
   * Looks for an opponent, in place of any earlier search, and opens the match.
   * @param {TicketRequest} ticketRequest
   * @returns {Promise<void>}
   */
  async seek(ticketRequest) {
    this.cancel();
    const [since, stop] = [performance.now(), new AbortController()];
    const search = { ticketRequest, since, token: session.token, stop, isCancelling: false, hasOtherGame: false };
    this.#setSearch(search);
    try {
      const { match_id: matchId } = await this.#pollTicket(search);
      stop.signal.throwIfAborted();
      this.#setSearch(null);
      if (!matchId)
        toast(
          search.hasOtherGame
            ? "The search has ended, as another game has started."
            : "The search was ended from another tab or device.",
        );
      else if (!isShowing(matchId)) navigate(`/m/${matchId}`);
    } catch (error) {
      if (stop.signal.aborted) return;
      this.cancel();
      toastError(error);
    }
  }

  /**
   * If a pairing comes first, the match stands, and is announced like any other.
   * @returns {Promise<void>} once the server has confirmed it
   */
  async cancel() {
    const { search } = this;
    if (!search || search.isCancelling) return;
    search.isCancelling = true;
    search.stop.abort();
    this.#setSearch(search);
    await this.#withdraw(search.token, search.ticketId);
    if (this.search === search) this.#setSearch(null);
  }

  /**
   * @param {Search} search
   * @returns {Promise<Ticket>} once it has stopped waiting
   */
  async #pollTicket(search) {
    const { signal } = search.stop;
    let wasDisconnected = false;
    /** @type {Ticket | null} */
    let ticket = null;
    socket.on("disconnected", () => (wasDisconnected = true), signal);
    for (;;) {
      signal.throwIfAborted();
      if (!ticket && search.hasOtherGame) return { id: "", status: "cancelled", match_id: null };
      search.ticketId = ticket?.id;
      try {
        /** @type {Ticket} */
        const latest = ticket
          ? await get(`/queue/${ticket.id}`, { query: { wait: POLL_SECONDS }, signal })
          : await this.#runInOrder(async () => {
              signal.throwIfAborted();
              return post("/queue", search.ticketRequest, { token: search.token });
            });
        if (latest.match_id || (latest.status === "cancelled" && !wasDisconnected)) return latest;
        // The server cancels the ticket of a player who was disconnected.
        ticket = latest.status === "cancelled" ? null : latest;
        wasDisconnected = !socket.isReady;
      } catch (error) {
        // A server restart loses every ticket.
        if (ticket && hasCode(error, "not_found")) ticket = null;
        else if (isTransient(error)) {
          wasDisconnected = true;
          await pause();
        } else throw error;
      }
    }
  }

  /**
   * It keeps trying, since an open socket would keep a ticket alive for ever.
   * @param {string | null} token
   * @param {string} [ticketId] without it, the player's searches in other tabs end too
   * @returns {Promise<void>}
   */
  #withdraw(token, ticketId) {
    const mustRetry = () =>
      call("DELETE", ticketId ? `/queue/${ticketId}` : "/queue", { token }).then(() => false, isTransient);
    return this.#runInOrder(async () => {
      while (await mustRetry()) await pause();
    });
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
    if (search !== this.search) this.search?.stop.abort();
    this.search = search;
    setStored("searching", search && "yes", "sessionStorage");
    this.dispatchEvent(new Event("change"));
  }
}

export const queue = new Queue();

/**
 * @param {TicketRequest} ticketRequest
 * @returns {string} such as "Chess 3+2"
 */
export function describeSearch({ game, clock }) {
  return `${nameOf(game)} ${clock ? clockName(clock) : "with no clock"}`;
}

/** @returns {Promise<void>} settles when the server is worth trying again */
function pause() {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const finish = () => resolve(waiting.abort());
    socket.on("ready", finish, waiting.signal);
    setTimeout(finish, RETRY_MS);
  });
}
