// Runs a real server on a free loopback port and a temporary database, with shortcuts to its API.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BINARY = process.env.BOARDHALL ?? fileURLToPath(new URL("../../../../target/debug/boardhall", import.meta.url));

/** @typedef {{id: string, name: string, token: string}} Account */

export class Server {
  /** The base URL, such as `http://127.0.0.1:41234`. It stays the same through restarts. */
  url = "";
  /** Pass this as a call's `as` to act as the admin. */
  admin = { token: "the-admin-token-of-a-test-server" };
  /** This collects the server's output. */
  log = "";
  #flags;
  #folder;
  #process;
  #accounts = new Map();

  /** @param {string[]} [flags] such as `["--chat", "off"]` */
  constructor(flags = []) {
    this.#flags = flags;
  }

  /** Resolves once the server is listening. */
  async start() {
    this.#folder ??= await mkdtemp(join(tmpdir(), "boardhall-e2e-"));
    // These are environment variables, so that a test's own flags override them.
    const env = {
      BOARDHALL_LISTEN: this.url ? new URL(this.url).host : "127.0.0.1:0",
      BOARDHALL_DATABASE_URL: `sqlite://${this.#folder}/boardhall.db`,
      BOARDHALL_ADMIN_TOKEN: this.admin.token,
      BOARDHALL_RATE_LIMITS: "off",
    };
    const child = spawn(BINARY, this.#flags, {
      env: { ...env, PATH: process.env.PATH },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#process = child;
    this.url = await new Promise((resolve, reject) => {
      const from = this.log.length;
      const onOutput = (text) => {
        this.log += text;
        const url = this.log.slice(from).match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
        if (url) resolve(url[0]);
      };
      child.stdout.on("data", onOutput);
      child.stderr.on("data", onOutput);
      child.on("error", (cause) => reject(new Error(`cannot run ${BINARY}: build it, or set BOARDHALL`, { cause })));
      child.on("close", () => reject(new Error(`the server did not start:\n${this.log}`)));
    });
  }

  /** @param {NodeJS.Signals} [signal] SIGKILL for a crash */
  async stop(signal = "SIGTERM") {
    if (this.#process?.pid && this.#process.kill(signal)) await once(this.#process, "exit");
  }

  /** Stops and starts, on the same port and database. */
  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  async dispose() {
    await this.stop("SIGKILL");
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  /**
   * Calls the API, and throws on an error status.
   * @param {string} method
   * @param {string} path under /api/v1
   * @param {{as?: string | {token: string}, body?: object}} [options] `as` is a player's name, an account, or `server.admin`
   */
  async call(method, path, { as, body } = {}) {
    const caller = typeof as === "string" ? await this.signUp(as) : as;
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      // A kept-alive connection would be dead after a restart.
      headers: { connection: "close", ...(caller && { authorization: `Bearer ${caller.token}` }) },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  }

  /**
   * Returns the named account, created on first use. The admin creates it, so it works in any registration mode.
   * @param {string} name
   * @param {{password?: string, bot?: boolean}} [fields]
   * @returns {Promise<Account>}
   */
  signUp(name, fields) {
    if (!this.#accounts.has(name)) {
      const made = this.call("POST", "/admin/players", { as: this.admin, body: { name, ...fields } });
      this.#accounts.set(
        name,
        made.then(({ player, token }) => ({ ...player, token })),
      );
    }
    return this.#accounts.get(name);
  }

  /**
   * The first player makes a match, and the others join it.
   * @param {(string | Account)[]} players
   * @param {object} [settings] the body of `POST /matches`; chess unless it names a game
   */
  async match([creator, ...others], settings) {
    let match = await this.call("POST", "/matches", { as: creator, body: { game: "chess", ...settings } });
    for (const as of others) match = await this.call("POST", `/matches/${match.id}/join`, { as });
    return match;
  }

  /**
   * Plays moves, each as the player whose turn it is, and returns the match after them.
   * @param {{id: string}} match
   * @param {string[]} moves
   */
  async play({ id }, moves) {
    const accounts = await Promise.all(this.#accounts.values());
    let match = await this.call("GET", `/matches/${id}`, { as: accounts[0] });
    for (const move of moves) {
      const mover = match.seats[match.turn].player;
      match = await this.call("POST", `/matches/${id}/moves`, {
        as: accounts.find((account) => account.id === mover.id),
        body: { move },
      });
    }
    return match;
  }

  /** Returns settings for a browser context that visits this server, signed in if a name is given. */
  async contextOptions(name) {
    const localStorage = name ? [{ name: "boardhall.token", value: (await this.signUp(name)).token }] : [];
    return {
      baseURL: this.url,
      storageState: { cookies: [], origins: name ? [{ origin: this.url, localStorage }] : [] },
    };
  }
}
