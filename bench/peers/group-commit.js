// Stores writes through a thread of their own. Those that arrive during one commit share the next.

import { Worker } from "node:worker_threads";

/** @typedef {["game" | "move" | "result", ...(string | number | null)[]]} Write A statement's name, and its values. */

const worker = new Worker(new URL("sqlite-worker.js", import.meta.url));
/** @type {Write[]} */
let writes = [];
/** @type {(() => void)[]} */
let waiting = [];
let isCommitting = false;

/**
 * @param {Write} write
 * @returns {Promise<void>} resolves once it is on disk
 */
export function store(write) {
  // The rest of this turn of the event loop joins the batch.
  if (writes.push(write) === 1 && !isCommitting) setImmediate(commit);
  return new Promise((resolve) => waiting.push(resolve));
}

/** @returns {void} */
function commit() {
  const acknowledgements = waiting;
  worker.postMessage(JSON.stringify(writes));
  [writes, waiting, isCommitting] = [[], [], true];
  worker.once("message", () => {
    isCommitting = false;
    if (writes.length > 0) setImmediate(commit);
    for (const acknowledge of acknowledgements) acknowledge();
  });
}
