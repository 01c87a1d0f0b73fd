export const HOST = "127.0.0.1";

/**
 * Prints the URL that bench/compare waits for.
 * @param {import("node:net").Server} server
 */
export function announce(server) {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`listening on http://${HOST}:${port}`);
}
