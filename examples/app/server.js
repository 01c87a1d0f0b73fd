// An app with its own users, whose games Boardhall runs. docs/apps.md walks through it.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import { Boardhall } from "boardhall";
import { Webhook } from "standardwebhooks";

import { gamePage, homePage, signInPage } from "./pages.js";

/** @import {IncomingMessage} from "node:http" */
/** @import {Event} from "boardhall" */
/** @import {Game, User} from "./pages.js" */
/** @typedef {{status?: number, headers?: Record<string, string>, body?: string}} Reply */

const { BOARDHALL_URL = "http://127.0.0.1:8080", BOARDHALL_ADMIN_TOKEN, PORT = "3000" } = process.env;
if (!BOARDHALL_ADMIN_TOKEN) throw new Error("set BOARDHALL_ADMIN_TOKEN to the server's admin token");
const hall = new Boardhall(BOARDHALL_URL, { token: BOARDHALL_ADMIN_TOKEN });

/** @type {User[]} A real app has these, and its games, in a database. */
const users = [
  { id: "u1", name: "Ada" },
  { id: "u2", name: "Ben" },
  { id: "u3", name: "Cleo" },
];
/** @type {Map<string, Game>} by the app's own id */
const games = new Map();

/**
 * The first call for a user makes their player.
 * @param {User} user
 * @returns {Promise<import("boardhall").Session>}
 */
function sessionFor({ id, name }) {
  return hall.request("POST", "/admin/sessions", { body: { external_id: id, name, expires_in_ms: 3_600_000 } });
}

/**
 * @param {string} id comes with the form, so a double click starts one game
 * @param {string} game
 * @param {User[]} players
 * @returns {Promise<void>}
 */
async function startGame(id, game, players) {
  for (const user of players) user.playerId ??= (await sessionFor(user)).player.id;
  const body = {
    game,
    players: players.map(({ playerId }) => String(playerId)),
    rated: true,
    metadata: { game_id: id },
  };
  const match = await hall.request("POST", "/admin/matches", { body, idempotencyKey: id });
  if (!games.has(id)) games.set(id, { matchId: match.id, players, outcome: null });
}

/**
 * An event may come twice, so this sets the outcome rather than adding to a score.
 * @param {Event} event
 * @returns {void}
 */
function recordResult({ data: { match } }) {
  const game = games.get(String(match?.metadata?.game_id));
  // Any player can put any metadata on a match of their own.
  if (!match || game?.matchId !== match.id) return;
  const winner = game.players[match.result?.winner ?? -1];
  game.outcome = winner ? `${winner.name} won` : match.result ? "Drawn" : "Called off";
}

/**
 * @param {IncomingMessage} request
 * @returns {Promise<Reply>}
 */
async function route(request) {
  const [action, body] = [`${request.method} ${request.url}`, await text(request)];
  const form = new URLSearchParams(body);
  if (action === "POST /hook") {
    try {
      recordResult(
        /** @type {Event} */ (verifier.verify(body, /** @type {Record<string, string>} */ (request.headers))),
      );
      return { status: 204 };
    } catch {
      return { status: 401 };
    }
  }
  // This stands for your own sign-in. It asks for no password, so it is for trying out only.
  const me = users.find(({ id }) => request.headers.cookie?.split("; ").includes(`user=${id}`));
  const chosen = users.find(({ id }) => id === form.get("user"));
  if (action === "POST /sign-in" && chosen)
    return { status: 303, headers: { location: "/", "set-cookie": `user=${chosen.id}; HttpOnly; SameSite=Strict` } };
  if (!me) return { body: signInPage(users) };
  if (action === "POST /token")
    return { headers: { "content-type": "text/plain" }, body: (await sessionFor(me)).token };
  if (action === "POST /games" && chosen) {
    const id = encodeURIComponent([form.get("id"), form.get("game"), me.id, chosen.id].join("-"));
    await startGame(id, form.get("game") ?? "", [me, chosen]);
    return { status: 303, headers: { location: `/games/${id}` } };
  }
  const game = games.get(action.replace("GET /games/", ""));
  return { body: game ? gamePage(BOARDHALL_URL, game) : homePage(me, users, games) };
}

const server = createServer(async (request, response) => {
  /** @type {Reply} */
  const reply = await route(request).catch((error) => ({
    status: 502,
    headers: { "content-type": "text/plain" },
    body: String(error),
  }));
  response
    .writeHead(reply.status ?? 200, { "content-type": "text/html; charset=utf-8", ...reply.headers })
    .end(reply.body);
});
await once(server.listen(Number(PORT), "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

// A real app makes its hook once, and keeps the secret. This one keeps nothing, so it replaces its last hook.
const url = `${origin}/hook`;
for await (const { id, ...old } of hall.list("/admin/webhooks")) {
  if (old.url === url) await hall.request("DELETE", "/admin/webhooks/{id}", { path: { id } });
}
const hook = await hall.request("POST", "/admin/webhooks", { body: { url, types: ["match.ended"] } });
const verifier = new Webhook(hook.secret);
console.log(`The app is at ${origin}`);
