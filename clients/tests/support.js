// What the clients' tests share. `install_clients`, in scripts/lib/clients.sh, has set up the folder that they run in.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { Server } from "../../crates/server/web/tests/server.js";

const FOLDER = process.env.BOARDHALL_TEST_CLIENTS;
if (!FOLDER) throw new Error("BOARDHALL_TEST_CLIENTS is not set; run scripts/test-all.sh");

export const PYTHON = `${FOLDER}/venv/bin/python3`;
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs a program in the folder, and returns what it printed. It must succeed, and print no error. */
export async function run(program, ...args) {
  const options = { cwd: FOLDER, timeout: 120_000 };
  const { stdout, stderr } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  if (stderr) throw new Error(stderr);
  return stdout;
}

export async function startServer(test) {
  const server = new Server();
  test.after(() => server.dispose());
  await server.start();
  return server;
}

/** Starts a proxy that cuts a connection in place of every `nth` piece that the server sends. */
export async function startLossyProxy(test, server, nth) {
  const proxy = { url: "", cuts: 0 };
  let pieces = 0;
  const listener = createServer((client) => {
    const upstream = connect(new URL(server.url).port, "127.0.0.1");
    client.pipe(upstream);
    upstream.on("data", (piece) => {
      if (++pieces % nth > 0) return void client.write(piece);
      proxy.cuts++;
      client.destroy();
    });
    client.on("error", () => {}).on("close", () => upstream.destroy());
    upstream.on("error", () => {}).on("close", () => client.end());
  });
  test.after(() => listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  proxy.url = `http://127.0.0.1:${listener.address().port}`;
  return proxy;
}
