// Ties the client's socket to the page and its player.

import { hall } from "./api.js";
import { refreshSession, session } from "./session.js";

export const { socket } = hall;

/** @returns {void} */
export function startSocket() {
  const connect = () => (session.canBrowse ? socket.open() : socket.close());
  connect();
  // A new token reconnects the socket by itself.
  session.addEventListener("change", connect);
  socket.on("revoked", refreshSession);
  socket.on("unauthorized", refreshSession);
  addEventListener("offline", () => socket.check());
  addEventListener("online", () => socket.check());
  document.addEventListener("visibilitychange", () => socket.check());
}
