// The library's public names.

export { Boardhall } from "./client.js";
export { BoardhallError, hasCode } from "./errors.js";
export { LiveMatch } from "./live-match.js";
export * from "./types.js";
