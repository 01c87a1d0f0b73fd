// The <boardhall-match> element: a live, playable match on another site.

import { Boardhall } from "../../boardhall/client.js";
import { hasCode } from "../../boardhall/errors.js";
import { sleep } from "../../boardhall/signals.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/errors.js";
import { createView } from "./view.js";

/** @import {LiveMatch} from "../../boardhall/live-match.js" */
/** @import {Match, Token} from "../../boardhall/types.js" */

const SERVER = new URL("../../../", import.meta.url).href;
const LONGEST_RETRY_MS = 8000;
const STYLES = ["themes", "boards", "chess", "embed"];

/** @type {Map<Token, {hall: Boardhall, users: number}>} Boards that have one token share one socket. */
const clients = new Map();

class MatchElement extends HTMLElement {
  static observedAttributes = ["match", "token"];

  /** @type {LiveMatch | null} the library's live match, once it has loaded */
  live = null;
  /** @type {Token} */
  #token = null;
  #content = h("div", { class: "embed" });
  #showing = new AbortController();
  /** The match whose result has been fired, which moving the element must not repeat. */
  #finishedId = "";

  constructor() {
    super();
    const links = STYLES.map((name) => h("link", { rel: "stylesheet", href: `${SERVER}assets/css/${name}.css` }));
    this.attachShadow({ mode: "open" }).append(...links, this.#content);
  }

  /** @returns {string | null} the match's id */
  get match() {
    return this.getAttribute("match");
  }

  /** @param {string | null} id */
  set match(id) {
    if (id) this.setAttribute("match", id);
    else this.removeAttribute("match");
  }

  /** @returns {Token} without one, the board only watches */
  get token() {
    return this.#token;
  }

  /** @param {Token | undefined} token */
  set token(token) {
    this.#setToken(token);
  }

  /** @returns {void} */
  connectedCallback() {
    // A page may have set these before the element was defined, which hides the setters.
    for (const name of ["match", "token"].filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#restart();
  }

  /** @returns {void} */
  disconnectedCallback() {
    this.#restart();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   * @returns {void}
   */
  attributeChangedCallback(name, before, value) {
    if (name === "token") this.#setToken(value);
    else if (value !== before) this.#restart();
  }

  /**
   * @param {Token | undefined} token
   * @returns {void}
   */
  #setToken(token) {
    if ((token || null) === this.#token) return;
    this.#token = token || null;
    this.#restart();
  }

  /** @returns {void} */ #restart() {
    this.#showing.abort();
    const { signal } = (this.#showing = new AbortController());
    this.live = null;
    // Changes that are made together cost one connection.
    queueMicrotask(() => this.#keepShowing(signal));
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #keepShowing(signal) {
    if (signal.aborted) return;
    const id = this.match?.trim();
    if (!this.isConnected || !id) return fill(this.#content);
    this.#say("Loading the game…");
    const hall = borrowClient(this.#token, signal);
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        return await this.#show(hall, await hall.watch(id, { signal }));
      } catch (error) {
        if (signal.aborted) return;
        if (this.live) failures = 0;
        this.live = null;
        const isMissing = hasCode(error, "not_found", "invalid_request");
        // A page's function that fails to give a good token now may give one later.
        const mayPass =
          !isMissing && (typeof this.#token === "function" || !hasCode(error, "unauthorized", "forbidden"));
        this.#say(
          isMissing
            ? "There is no such game."
            : `This game cannot be shown. ${messageOf(error)}.${mayPass ? " Trying again…" : ""}`,
        );
        if (!mayPass) this.#showing.abort();
        if (failures === 0 || !mayPass) this.#fire("error", { error });
        await sleep(Math.min(1000 * 2 ** failures, LONGEST_RETRY_MS), signal).catch(() => {});
      }
    }
  }

  /**
   * Returns once the match is no longer followed, or fails with the reason.
   * @param {Boardhall} hall
   * @param {LiveMatch} live
   * @returns {Promise<void>}
   */
  async #show(hall, live) {
    if (live.signal.aborted) return;
    this.live = live;
    fill(this.#content, createView(hall, live));
    live.onChange((before) => this.#announce(before, live.state));
    this.#fire("ready", { match: live.state });
    if (live.isOver) this.#fireResult(live.state);
    if (!live.signal.aborted) await new Promise((resolve) => live.signal.addEventListener("abort", resolve));
    await live.finished();
  }

  /**
   * @param {Match} before
   * @param {Match} match
   * @returns {void}
   */
  #announce(before, match) {
    // After a lost connection, one change can hold several moves.
    match.moves
      .slice(before.ply)
      .forEach((move, index) => this.#fire("move", { ...move, ply: before.ply + index + 1, match }));
    if ((match.result ?? match.aborted) && !(before.result ?? before.aborted)) this.#fireResult(match);
  }

  /**
   * @param {Match} match
   * @returns {void}
   */
  #fireResult(match) {
    if (this.#finishedId === match.id) return;
    this.#finishedId = match.id;
    this.#fire("result", { result: match.result, aborted: match.aborted, match });
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  #say(text) {
    fill(this.#content, h("p", { class: "embed-status", part: "status", role: "status" }, text));
  }

  /**
   * @param {string} type
   * @param {object} detail
   * @returns {void}
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/**
 * @param {Token} token
 * @param {AbortSignal} until
 * @returns {Boardhall}
 */
function borrowClient(token, until) {
  const shared = clients.get(token) ?? {
    hall: new Boardhall(SERVER, { token, retryForMs: 3000, timeoutMs: 8000 }),
    users: 0,
  };
  clients.set(token, shared);
  shared.users++;
  until.addEventListener("abort", () => {
    if (--shared.users > 0) return;
    clients.delete(token);
    shared.hall.close();
  });
  return shared.hall;
}

addEventListener("online", () => clients.forEach(({ hall }) => hall.socket.check()));
if (!customElements.get("boardhall-match")) customElements.define("boardhall-match", MatchElement);
