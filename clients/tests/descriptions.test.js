// openapi.yaml and asyncapi.yaml, as outside tools read them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";

import { PYTHON, inRepository, run, startServer } from "./support.js";

const require = createRequire(inRepository("crates/server/web/package.json"));
const { Parser } = require("@asyncapi/parser");
const Ajv = require("ajv8");
const WebSocket = createRequire(inRepository("clients/typescript/package.json"))("ws");

test("openapi-typescript gives a client that compiles and plays", async (t) => {
  const server = await startServer(t);
  const tsc = inRepository("crates/server/web/node_modules/.bin/tsc");
  const nodeTypes = ["--typeRoots", inRepository("crates/server/web/node_modules/@types"), "--types", "node"];

  await run(
    tsc,
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...nodeTypes,
    "generated.ts",
  );

  assert.equal(await run(process.execPath, "generated.js", server.url), "checkmate\n");
});

test("openapi-python-client gives a client that plays, and reads and writes PGN", async (t) => {
  const server = await startServer(t);

  assert.equal(await run(PYTHON, "generated.py", server.url, server.admin.token), "checkmate\n");
});

test("asyncapi.yaml is valid, and describes the frames of a real game in both modes", async (t) => {
  const { document, diagnostics } = await new Parser().parse(await readFile(inRepository("asyncapi.yaml"), "utf8"));
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity <= 1),
    [],
  );
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const validators = (action) =>
    Object.fromEntries(
      document
        .operations()
        .filter((operation) => operation.action() === action)
        .flatMap((operation) =>
          operation.messages().map((message) => [message.name(), ajv.compile(message.payload().json())]),
        ),
    );
  const [fromClient, fromServer] = [validators("receive"), validators("send")];
  const server = await startServer(t);
  const seen = new Set();
  const faults = [];
  const check = (valid, frame) => valid[frame.type](frame) || faults.push([frame, valid[frame.type].errors]);

  for (const query of ["", "?lean=true&fields=position,captured"]) {
    const { id } = await server.match(["ann", "ben"], { clock: { initial_ms: 60_000 }, metadata: { a: 1 } });
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/v1/ws${query}`);
    t.after(() => socket.terminate());
    await new Promise((resolve) => socket.on("open", resolve));
    let onAnswer;
    socket.on("message", (text) => {
      const frame = JSON.parse(text);
      seen.add(frame.type);
      check(fromServer, frame);
      if (frame.id) onAnswer();
    });
    const inMatch = [
      { type: "watch" },
      { type: "move", move: "e4", ply: 0 },
      { type: "move", move: "e5" },
      { type: "chat", text: "hi" },
      { type: "offer", kind: "draw" },
      { type: "resign" },
    ];
    const frames = [
      { type: "auth", token: (await server.signUp("ann")).token },
      { type: "watch_lobby" },
      ...inMatch.map((frame) => ({ ...frame, match_id: id })),
      { type: "ping" },
    ];
    for (const [index, frame] of frames.entries()) {
      frame.id = index % 2 ? index : `frame ${index}`;
      check(fromClient, frame);
      await new Promise((resolve) => socket.send(JSON.stringify(frame), void (onAnswer = resolve)));
    }
  }

  assert.deepEqual(faults, []);
  for (const type of ["ok", "error", "snapshot", "moved", "updated", "played", "changed", "chat"])
    assert.ok(seen.has(type), type);
  assert.equal(fromClient.ping({ type: "ping", extra: 1 }), false);
});
