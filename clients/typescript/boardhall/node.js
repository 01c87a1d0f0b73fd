// The entry point for Node.js, which has had a WebSocket of its own only since version 22.

import WebSocket from "ws";

import { Socket } from "./socket.js";

Socket.WebSocket ??= /** @type {any} */ (WebSocket);

export * from "./index.js";
