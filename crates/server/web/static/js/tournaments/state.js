// Follows one tournament. Frames bring its first ten lines; whatever else the page shows is read after them.

import { isStaff, staffToken } from "../lib/roles.js";
import { call, get, getPages } from "../lib/api.js";
import { hasCode, isTransient } from "../lib/errors.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";

/** @import {CallOptions, Frame} from "../../boardhall/types.js" */
/** @import {Round, Standing, Tournament} from "../lib/types.js" */

const RETRY_MS = 2000;
/** Everyone in it may be watching, so the larger a tournament is, the less often each of them reads. */
const READ_GAP_MS_PER_ENTRANT = 20;
const MAX_READ_GAP_MS = 15_000;

/**
 * Calls `onFrame` at once and after each change, also through a lost connection.
 * @param {string} id
 * @param {{onFrame: (frame: Frame) => void, onError: (error: unknown) => void, signal: AbortSignal}} watcher
 * @returns {void}
 */
export function watchTournament(id, { onFrame, onError, signal }) {
  const tournament_id = id.toLowerCase();
  const watch = async () => {
    try {
      if (socket.isReady && !signal.aborted) await socket.request({ type: "watch_tournament", tournament_id });
    } catch (error) {
      if (hasCode(error, "offline") || signal.aborted) return;
      if (isTransient(error)) setTimeout(watch, RETRY_MS);
      else onError(error);
    }
  };
  socket.on("tournament", (frame) => frame.tournament_id === tournament_id && onFrame(frame), signal);
  socket.on("ready", watch, signal);
  signal.addEventListener("abort", () => socket.request({ type: "unwatch_tournament", tournament_id }).catch(() => {}));
  watch();
}

export class TournamentState extends EventTarget {
  /** How many lines of the standings the page shows. */
  wantedLines = 0;
  /** @type {() => number[]} the rounds that the page shows */
  wantedRounds = () => [];
  /** @type {Map<number, Round>} */
  rounds = new Map();
  receivedAt = performance.now();
  /** @type {Standing[]} */
  #lines = [];
  /** @type {Standing | null | undefined} */
  #own;
  #top;
  #latestRead = 0;
  #readAt = -Infinity;
  #timer = 0;

  /**
   * @param {Frame} frame the first
   * @param {AbortSignal} signal
   */
  constructor(frame, signal) {
    super();
    this.tournament = /** @type {Tournament} */ (frame.tournament);
    this.#top = /** @type {Standing[]} */ (frame.standings);
    this.signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @returns {Standing[]} best first */
  get standings() {
    const rest = this.#isWhole
      ? []
      : this.#lines.filter(({ player }) => !this.#top.some((line) => line.player.id === player.id));
    return [...this.#top, ...rest];
  }

  /** @returns {Standing | null | undefined} the viewer's line; null if they have none, and undefined until that is known */
  get own() {
    const inTop = this.#top.find(({ player }) => player.id === session.player?.id);
    return inTop ?? (this.#isWhole || !session.player ? null : this.#own);
  }

  /** @returns {boolean} */
  get isOrganiser() {
    return isStaff() || (session.player !== null && this.tournament.owner?.id === session.player.id);
  }

  /** @returns {boolean} */
  get #isWhole() {
    return this.#top.length >= this.tournament.entrants;
  }

  /**
   * @param {() => void} draw called now, and after each change
   * @returns {void}
   */
  onChange(draw) {
    this.addEventListener("change", draw, { signal: this.signal });
    draw();
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  receive(frame) {
    const before = this.tournament;
    if (frame.seq < before.seq) return;
    [this.tournament, this.#top, this.receivedAt] = [frame.tournament, frame.standings, performance.now()];
    this.dispatchEvent(new Event("change"));
    const { status, format, round, entrants } = this.tournament;
    const isTurningPoint = status !== before.status || (format !== "arena" && round !== before.round);
    const gap = isTurningPoint ? 0 : Math.min(entrants * READ_GAP_MS_PER_ENTRANT, MAX_READ_GAP_MS);
    this.#readIn(this.#readAt + gap - performance.now());
  }

  /**
   * Sends a command, and waits until the page shows its effect, so that a second tap meets the new state.
   * @param {string} method
   * @param {string} path under the tournament's
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async command(method, path, options) {
    await call(method, `/tournaments/${this.tournament.id}${path}`, options);
    // Watching again brings a frame at once.
    await socket.request({ type: "watch_tournament", tournament_id: this.tournament.id }).catch(() => {});
    await this.read();
  }

  /**
   * As `command`, with the organiser's token.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<void>}
   */
  organise(method, path, body) {
    return this.command(method, path, { body, token: staffToken() });
  }

  /** @returns {Promise<void>} */
  async read() {
    clearTimeout(this.#timer);
    const [read, path, { signal }] = [++this.#latestRead, `/tournaments/${this.tournament.id}`, this];
    const isOwnInTop = this.#top.some(({ player }) => player.id === session.player?.id);
    const player = !this.#isWhole && !isOwnInTop && session.player?.id;
    this.#readAt = performance.now();
    try {
      const [lines, own, ...rounds] = await Promise.all([
        !this.#isWhole && this.wantedLines > this.#top.length
          ? getPages(`${path}/standings`, this.wantedLines, { signal })
          : null,
        player ? get(`${path}/standings`, { query: { player }, signal }) : null,
        ...this.wantedRounds().map((round) => get(`${path}/rounds/${round}`, { signal })),
      ]);
      if (read !== this.#latestRead) return;
      this.#own = player ? (own.items[0] ?? null) : this.own;
      [this.#lines, this.rounds] = [lines?.items ?? [], new Map(rounds.map((round) => [round.round, round]))];
      this.dispatchEvent(new Event("change"));
    } catch {
      // The bar above the page tells of a lost connection.
      if (read === this.#latestRead) this.#readIn(RETRY_MS);
    }
  }

  /**
   * @param {number} ms
   * @returns {void}
   */
  #readIn(ms) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.read(), ms);
  }
}
