// Saves a reply of the API as a file. A plain link would carry no token, which a private server needs.

import { get } from "./api.js";
import { h } from "./dom.js";

/** @import {CallOptions} from "../../boardhall/types.js" */

const DOWNLOAD_MS = 60_000;

/**
 * @param {string} path
 * @param {string} fileName
 * @param {CallOptions} [options]
 * @returns {Promise<void>}
 */
export async function download(path, fileName, options) {
  const reply = await get(path, options);
  // Reading text drops its byte order mark, which a spreadsheet needs.
  const parts = [
    fileName.endsWith(".csv") ? "\uFEFF" : "",
    typeof reply === "string" ? reply : JSON.stringify(reply, null, 2),
  ];
  save(new Blob(parts, { type: "application/octet-stream" }), fileName);
}

/**
 * @param {Blob} file
 * @param {string} fileName
 * @returns {void}
 */
export function save(file, fileName) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
