// Renders the header above every page.

import { fill, h, byId } from "../lib/dom.js";
import { session } from "../lib/session.js";

const LINKS = { "/": "Play", "/leaderboards": "Leaderboards", "/replay": "Replay" };

/** @returns {void} */
export function startHeader() {
  session.addEventListener("update", draw);
  addEventListener("pagechange", draw);
  draw();
}

/** @returns {void} */
function draw() {
  /** @type {(link: [string, string]) => HTMLElement} */
  const link = ([href, label]) => h("a", { href, "aria-current": href === location.pathname && "page" }, label);
  fill(
    byId("header"),
    h(
      "a",
      { class: "brand", href: "/" },
      h("img", { src: "/assets/icon.svg", alt: "", width: 26, height: 26 }),
      h("span", {}, "Boardhall"),
    ),
    h("nav", { "aria-label": "Main" }, Object.entries(LINKS).map(link)),
    h("a", { class: "own-name", href: "/account" }, session.player ? h("bdi", {}, session.player.name) : "Sign in"),
  );
}
