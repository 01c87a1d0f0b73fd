// Starts the client.

import { adminToken, setAdminToken } from "./lib/admin-token.js";
import { byId } from "./lib/dom.js";
import { clearToasts, load } from "./lib/feedback.js";
import { session } from "./lib/session.js";
import { startSocket } from "./lib/socket.js";
import { startTapGuard } from "./lib/taps.js";
import { startBars } from "./shell/bars.js";
import { startHeader } from "./shell/header.js";
import { startNotifications } from "./shell/notifications.js";
import { ownMatches } from "./shell/own-matches.js";
import { queue } from "./shell/queue.js";
import { startRouter } from "./shell/router.js";
import { startTheme } from "./shell/theme.js";
import { startTournamentGames } from "./shell/tournament-games.js";

/** @returns {void} */
function start() {
  session.browseWith(adminToken());
  session.addEventListener("leave", clearToasts);
  session.addEventListener("change", () => setAdminToken(null));
  startNotifications();
  startBars();
  startTournamentGames();
  ownMatches.start();
  queue.start();
  startSocket();
  startRouter();
}

startTheme();
startTapGuard();
startHeader();
load(byId("main"), async () => {
  await session.start();
  // The router fills the page once this loading state has been cleared.
  setTimeout(start);
  return null;
});
