// Ties the client's socket to the page and its player.

import { hall } from "./api.js";
import { refreshServer, refreshSession, session } from "./session.js";

export const { socket } = hall;

/** @returns {void} */
export function startSocket() {
  const connect = () => (session.canBrowse ? socket.open() : socket.close());
  connect();
  // A new token reconnects the socket by itself.
  session.addEventListener("change", connect);
  let couldBrowse = session.canBrowse;
  session.addEventListener("update", () => {
    if (couldBrowse !== session.canBrowse) connect();
    couldBrowse = session.canBrowse;
  });
  // A guest's socket is closed when the server becomes private.
  socket.on("revoked", refreshServer);
  socket.on("revoked", refreshSession);
  socket.on("unauthorized", refreshSession);
  addEventListener("offline", () => socket.check());
  addEventListener("online", () => socket.check());
  document.addEventListener("visibilitychange", () => socket.check());
}
