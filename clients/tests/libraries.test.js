// Both client libraries, as installed from their packages, against a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PYTHON, inRepository, run, startLossyProxy, startServer } from "./support.js";

const LANGUAGES = { JavaScript: [process.execPath, "mjs"], Python: [PYTHON, "py"] };

for (const [language, [program, ending]] of Object.entries(LANGUAGES)) {
  test(`${language}: with replies lost, everything is done once and the live match is the server's`, async (t) => {
    const server = await startServer(t);
    const proxy = await startLossyProxy(t, server, 13);

    await run(program, `exercise.${ending}`, proxy.url, server.admin.token);

    assert.ok(proxy.cuts >= 10, `only ${proxy.cuts} connections were cut`);
  });

  test(`${language}: a player who is queueing when the server crashes still gets a game`, async (t) => {
    const server = await startServer(t);
    const waiting = run(program, `player.${ending}`, server.url);
    const isQueueing = async () => {
      const metrics = await fetch(`${server.url}/metrics`, {
        headers: { authorization: `Bearer ${server.admin.token}` },
      });
      return /^boardhall_queue_depth 1/m.test(await metrics.text());
    };
    for (let tries = 0; !(await isQueueing()); tries++) await sleep(50, assert.ok(tries < 400, "nobody queued"));

    await server.restart("SIGKILL");

    const [other, otherEnding] = Object.values(LANGUAGES).find(([each]) => each !== program);
    const printed = await Promise.all([waiting, run(other, `player.${otherEnding}`, server.url)]);
    assert.deepEqual(printed.map((line) => line.slice(0, 6)).sort(), ["seat 0", "seat 1"]);
    const { items } = await server.call("GET", "/matches");
    assert.equal(items.length, 1);
    assert.match(items[0].result.reason, /line|board_full/);
  });
}

test("the packages' types take a sound program, and refuse mistakes", async () => {
  const tsc = inRepository("crates/server/web/node_modules/.bin/tsc");
  await run(tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "types.ts");
  await run("mypy", "--strict", "--python-executable", PYTHON, "types_check.py", "player.py");
});
