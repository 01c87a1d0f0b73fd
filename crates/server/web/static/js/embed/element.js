// The <boardhall-match> element: a live, playable match on another site.

import { Boardhall } from "../../boardhall/client.js";
import { isTransient } from "../../boardhall/errors.js";
import { sleep } from "../../boardhall/signals.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/errors.js";
import { createView } from "./view.js";

/** @import {LiveMatch} from "../../boardhall/live-match.js" */
/** @import {Match, Token} from "../../boardhall/types.js" */

const SERVER = new URL("../../../", import.meta.url).href;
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
    queueMicrotask(() => signal.aborted || this.#show(signal).catch((error) => signal.aborted || this.#fail(error)));
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #show(signal) {
    const id = this.match?.trim();
    if (!this.isConnected || !id) return fill(this.#content);
    fill(this.#content, h("p", { class: "embed-status", part: "status" }, "Loading the game…"));
    const hall = borrowClient(this.#token, signal);
    let live;
    while (!live) {
      live = await hall
        .watch(id, { signal })
        .catch((error) => (isTransient(error) ? sleep(1000, signal) : Promise.reject(error)));
    }
    if (signal.aborted) return;
    this.live = live;
    fill(this.#content, createView(hall, live));
    live.onChange((before) => this.#announce(before, live.state));
    this.#fire("ready", { match: live.state });
    if (live.isOver) this.#fireResult(live.state);
    await new Promise((resolve) => live.signal.addEventListener("abort", resolve));
    // If a refused token has closed it, this says so.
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
    this.#fire("result", { result: match.result, aborted: match.aborted, match });
  }

  /**
   * @param {unknown} error
   * @returns {void}
   */
  #fail(error) {
    this.#showing.abort();
    this.live = null;
    fill(
      this.#content,
      h(
        "p",
        { class: "embed-status", part: "status", role: "alert" },
        `This game cannot be shown. ${messageOf(error)}.`,
      ),
    );
    this.#fire("error", { error });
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
  const shared = clients.get(token) ?? { hall: new Boardhall(SERVER, { token }), users: 0 };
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
