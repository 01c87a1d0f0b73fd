// Uses all of the library through a connection that keeps breaking. exercise.py does the same.

import assert from "node:assert/strict";

import { Boardhall } from "boardhall";

const [url, adminToken] = process.argv.slice(2);
const admin = new Boardhall(url, { token: adminToken });
const host = new Boardhall(url);
await host.signUp({ name: "host" });
let tokens = 0;
// The first token has expired by the time that it is used.
const newToken = async () => {
  const body = { external_id: "guest", name: "guest", expires_in_ms: tokens++ === 0 ? 1 : undefined };
  const { token } = await admin.request("POST", "/admin/sessions", { body });
  await admin.request("GET", "/server");
  return token;
};
const guest = new Boardhall(url, { token: newToken });

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

async function play(match) {
  for await (const state of match.turns()) {
    const stored = await admin.request("GET", "/matches/{id}", { path: { id: match.id } });
    for (const field of ["board", "moves", "legal_moves", "position", "seq"])
      assert.deepEqual(state[field], stored[field]);
    assert.deepEqual(Object.keys(state).sort(), Object.keys(stored).sort());
    assert.ok(match.remainingMs(match.seat) <= 600_000);
    if (state.ply >= 12) await match.resign().catch(() => {});
    else assert.equal(await match.play(state.legal_moves[(state.ply * 3) % state.legal_moves.length]), true);
  }
  return match.finished();
}

const games = ["chess", "connect_four", "tic_tac_toe"];
for (const game of games) {
  const first = await host.createMatch({ game, clock: { initial_ms: 600_000 } });
  const second = await guest.joinMatch(first.id);
  await first.turns().next();
  await assert.rejects(first.play("z9"), { code: "illegal_move" });
  assert.equal(await second.play("z9"), false);
  for (let n = 0; n < 10; n++) await first.say(`message ${n}`);
  const [one, other] = await Promise.all([play(first), play(second)]);
  assert.equal(one.status, "completed");
  assert.deepEqual(one.result, other.result);
  assert.equal(
    (await all(host.list("/matches/{id}/chat", { path: { id: first.id }, query: { limit: 3 } }))).length,
    10,
  );
}
for (let n = 0; n < 20; n++) await host.request("POST", "/matches", { body: { game: "chess" } });

assert.equal((await all(admin.list("/matches", { query: { limit: 4 } }))).length, 23);
assert.equal((await all(admin.list("/admin/players"))).length, 2);
assert.equal(tokens, 2);
const { value: page } = await admin.events({ types: ["match.ended"] }).next();
assert.deepEqual(
  page.items.map(({ data }) => data.match.game),
  games,
);
await assert.rejects(host.watch("01900000-0000-7000-8000-000000000000"), { code: "not_found" });

const open = await guest.createMatch({ game: "chess" });
const stranger = await host.watch(open.id);
await admin.request("PATCH", "/admin/players/{player}", {
  path: { player: "host" },
  body: { password: "a new password" },
  idempotencyKey: "k",
});
await assert.rejects(stranger.finished(), { code: "unauthorized" });
for (const hall of [admin, host, guest]) hall.close();
