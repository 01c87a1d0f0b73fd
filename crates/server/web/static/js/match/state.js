// A live match, with what only its page needs: the move being viewed or proposed, absences, and errors as toasts.

import { LiveMatch } from "../../boardhall/live-match.js";
import { hall } from "../lib/api.js";
import { messageOf, toast, toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** @import {Frame} from "../../boardhall/types.js" */
/** @import {Match} from "../lib/types.js" */

export class MatchState extends LiveMatch {
  /** @type {string | null} the kind of offer that the viewer is withdrawing or declining */
  declining = null;
  /** @type {string | null} a move on a board of small cells, which the viewer has yet to confirm */
  proposed = null;
  /** @type {number | null} how many moves the board shows; null follows the game */
  viewedPly = null;
  /** @type {(number | null)[]} by seat, the `performance.now()` time from which it counts as away */
  awayAt = [];
  /** @type {Map<string, import("../lib/types.js").PlayerRef>} those whose chat has been shown */
  authors = new Map();
  /** @type {Set<string>} the commands that are waiting for their answers */
  #inFlight = new Set();

  /**
   * @param {Frame} snapshot
   * @param {AbortSignal} signal
   */
  constructor(snapshot, signal) {
    super(snapshot, { socket, http: hall.http, playerId: session.player?.id ?? null, signal, onMoveRefused });
    this.#noteAbsences(snapshot);
  }

  /** @returns {Match} */
  get match() {
    return this.state;
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  receive(frame) {
    this.#noteAbsences(frame);
    super.receive(frame);
  }

  /**
   * @param {string} move
   * @returns {Promise<boolean>}
   */
  play(move) {
    this.proposed = null;
    return super.play(move).catch((error) => {
      if (!this.signal.aborted) onMoveRefused(error);
      return false;
    });
  }

  /**
   * @param {string | null} move
   * @returns {void}
   */
  propose(move) {
    this.proposed = move;
    this.notify(this.match, null);
  }

  /**
   * @param {number} ply
   * @returns {void}
   */
  view(ply) {
    this.viewedPly = ply < this.match.ply ? ply : null;
    this.notify(this.match, null);
  }

  /**
   * Sends any command other than a move, and shows an error as a toast.
   * @param {string} type
   * @param {string} [kind]
   * @returns {Promise<void>}
   */
  async command(type, kind) {
    const name = `${type} ${kind}`;
    if (this.#inFlight.has(name)) return;
    this.#inFlight.add(name);
    if (type === "decline") this.declining = kind ?? null;
    await socket.request({ type, kind, match_id: this.id }).catch((error) => {
      toastError(error);
      // An opponent who plays without a socket may have been seen since.
      if (kind === "win") socket.resync(this.id);
    });
    if (type === "decline") this.declining = null;
    this.#inFlight.delete(name);
  }

  /**
   * @protected
   * @param {Match} match
   * @returns {void}
   */
  setState(match) {
    const before = this.match;
    super.setState(match);
    if (match.position !== before.position || match.turn !== before.turn) this.proposed = null;
    // A player whose clock has started needs to see the real position.
    if (match.ply < before.ply || (match.ply > before.ply && this.mayMove)) this.viewedPly = null;
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #noteAbsences({ type, seat, away_in_ms }) {
    const now = performance.now();
    if (away_in_ms) this.awayAt = away_in_ms.map((/** @type {number | null} */ ms) => (ms === null ? null : now + ms));
    else if (type === "played" && this.awayAt[seat]) this.awayAt[seat] = now + session.server.limits.away_ms;
  }
}

/**
 * @param {unknown} error
 * @returns {void}
 */
function onMoveRefused(error) {
  toast(`Your move was not played. ${messageOf(error)}.`);
}
