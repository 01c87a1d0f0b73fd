// Renders the page for the current URL. Each page's code is fetched when it is first needed.

import { fill, h, byId } from "../lib/dom.js";
import { BoardhallError } from "../lib/errors.js";
import { loading, messageOf, notice } from "../lib/feedback.js";
import { SITE, pagePath, withPrefix } from "../lib/paths.js";
import { endPage } from "../lib/scope.js";
import { refreshSession, session } from "../lib/session.js";
import { signInForms } from "./sign-in.js";
import { setTitle } from "./title.js";

/**
 * @typedef {object} PageContext
 * @property {HTMLElement} root the page's own element, for it to fill
 * @property {string} id the variable part of the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left
 */

/** @typedef {{path: RegExp, isPublic?: boolean, open: () => Promise<{default: (context: PageContext) => void | Promise<void>}>}} Route */

/** @type {Route[]} */
const ROUTES = [
  { path: /^\/$/, open: () => import("../home/page.js") },
  { path: /^\/m\/([^/]+)$/, open: () => import("../match/page.js") },
  { path: /^\/p\/([^/]+)$/, open: () => import("../pages/profile.js") },
  { path: /^\/tournaments$/, open: () => import("../tournaments/list.js") },
  { path: /^\/t\/([^/]+)$/, open: () => import("../tournaments/page.js") },
  { path: /^\/leaderboards$/, open: () => import("../pages/leaderboards.js") },
  { path: /^\/replay$/, open: () => import("../replay/page.js") },
  { path: /^\/analysis$/, open: () => import("../analysis/page.js") },
  { path: /^\/account$/, isPublic: true, open: () => import("../pages/account.js") },
  { path: /^\/admin$/, isPublic: true, open: () => import("../admin/page.js") },
  { path: /^\/setup$/, isPublic: true, open: () => import("../admin/setup.js") },
  { path: /^\/oidc\/callback$/, isPublic: true, open: () => import("../pages/oidc-callback.js") },
];

let shownUrl = "";

/** @returns {void} */
export function startRouter() {
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => shownUrl !== pagePath() + location.search && show());
  session.addEventListener("change", show);
  show();
}

/**
 * @param {string} url
 * @param {{replace?: boolean}} [options]
 * @returns {void}
 */
export function navigate(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", withPrefix(url));

  show();
  refreshSession();
  scrollTo(0, 0);
  byId("main").focus({ preventScroll: true });
}

/**
 * @param {string} matchId
 * @returns {boolean}
 */
export function isShowing(matchId) {
  return pagePath().toLowerCase() === `/m/${matchId}`;
}

/** @returns {Promise<void>} */
async function show() {
  const signal = endPage();
  shownUrl = pagePath() + location.search;

  const root = h("div", {}, loading());
  fill(byId("main"), root);
  setTitle();
  document.body.classList.toggle("at-board", /^\/(m\/|analysis$)/.test(pagePath()));
  dispatchEvent(new Event("pagechange"));
  const route = ROUTES.find(({ path }) => path.test(pagePath()));
  if (!route) return fill(root, notice(h("h1", {}, "There is no such page"), h("a", { href: "/" }, "Go to the hall")));
  if (!route.isPublic && !session.canBrowse) {
    return fill(root, h("div", { class: "card stack narrow" }, h("h1", {}, "Members only"), signInForms()));
  }
  try {
    const id = decodeURIComponent(pagePath().match(route.path)?.[1] ?? "");
    const page = await route.open().catch(() => {
      addEventListener("online", () => location.reload(), { signal });
      throw BoardhallError.offline();
    });
    if (!signal.aborted) await page.default({ root, id, query: new URLSearchParams(location.search), signal });
  } catch (error) {
    // A module that failed to load is not fetched again without a reload.
    const retry = h("button", { class: "button", type: "button", onclick: () => location.reload() }, "Try again");
    fill(root, notice(h("h1", {}, "This page could not be shown"), h("p", {}, messageOf(error)), retry));
  }
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const isPage = link.href.startsWith(SITE) && ROUTES.some(({ path }) => path.test(pagePath(link)));
  if (!isPage || link.hash || link.target || link.download) return;
  event.preventDefault();
  navigate(link.href);
}
