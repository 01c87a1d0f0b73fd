// Starts the client.

import { landmark } from "./lib/dom.js";
import { load } from "./lib/feedback.js";
import { session } from "./lib/session.js";
import { socket } from "./lib/socket.js";
import { startMasthead } from "./shell/masthead.js";
import { startNews } from "./shell/news.js";
import { startPlayingBar } from "./shell/playing.js";
import { startRouter } from "./shell/router.js";
import { setTheme, theme } from "./shell/theme.js";

setTheme(theme());
startMasthead();
await new Promise((resolve) => {
  load(landmark("main"), async () => {
    await session.start();
    // The router fills the page once this loading state has been cleared.
    setTimeout(resolve);
    return null;
  });
});
startNews();
startPlayingBar();
socket.start();
startRouter();
