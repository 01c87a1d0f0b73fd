// Starts the client.

import { byId } from "./lib/dom.js";
import { load } from "./lib/feedback.js";
import { session } from "./lib/session.js";
import { socket } from "./lib/socket.js";
import { startHeader } from "./shell/header.js";
import { startNotifications } from "./shell/notifications.js";
import { startActiveGameBar } from "./shell/active-game-bar.js";
import { startRouter } from "./shell/router.js";
import { setTheme, theme } from "./shell/theme.js";

setTheme(theme());
startHeader();
await new Promise((resolve) => {
  load(byId("main"), async () => {
    await session.start();
    // The router fills the page once this loading state has been cleared.
    setTimeout(resolve);
    return null;
  });
});
startNotifications();
startActiveGameBar();
socket.start();
startRouter();
