// Renders the header above every page.

import { pagePath } from "../lib/paths.js";
import { isStaff } from "../lib/roles.js";
import { redraw } from "../lib/controls.js";
import { h, byId } from "../lib/dom.js";
import { refreshServer, refreshSession, session } from "../lib/session.js";

const LINKS = {
  "/": "Play",
  "/tournaments": "Tournaments",
  "/leaderboards": "Leaderboards",
  "/analysis": "Analysis",
  "/replay": "Replay",
};

/** @returns {void} */
export function startHeader() {
  session.addEventListener("update", draw);
  addEventListener("pagechange", draw);
  // The name may have been changed on another device, or by an admin.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    refreshSession();
    refreshServer();
  });
  draw();
}

/** @returns {void} */
function draw() {
  /** @type {(link: [string, string]) => HTMLElement} */
  const link = ([href, label]) => h("a", { href, "aria-current": href === pagePath() && "page" }, label);
  redraw(
    byId("header"),
    h(
      "a",
      { class: "brand", href: "/" },
      h("img", { src: "/assets/icon.svg", alt: "", width: 26, height: 26 }),
      h("span", {}, session.server.name),
    ),
    h("nav", { "aria-label": "Main" }, Object.entries(LINKS).map(link), isStaff() && link(["/admin", "Admin"])),
    h("a", { class: "own-name", href: "/account" }, session.player ? h("bdi", {}, session.player.name) : "Sign in"),
  );
}
