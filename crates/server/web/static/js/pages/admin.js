// Shows the admin page, which needs the admin token.

import { adminToken, setAdminToken } from "../lib/admin-token.js";
import { button } from "../lib/controls.js";
import { call, get } from "../lib/api.js";
import { hasCode } from "../lib/errors.js";
import { fill, h } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { navigate } from "../shell/router.js";
import { setTitle } from "../shell/title.js";
import { chatPanel } from "./admin-chat.js";
import { playersPanel } from "./admin-players.js";
import { webhooksPanel } from "./admin-webhooks.js";

/** @import {CallOptions} from "../../boardhall/types.js" */
/** @import {PageContext} from "../shell/router.js" */

/** @typedef {(method: string, path: string, options?: CallOptions) => Promise<any>} AdminCall a call under /admin */

/** @satisfies {Record<string, {label: string, panel: (admin: AdminCall, query: URLSearchParams) => HTMLElement}>} */
const VIEWS = {
  players: { label: "Players", panel: playersPanel },
  chat: { label: "Chat", panel: chatPanel },
  webhooks: { label: "Webhooks", panel: webhooksPanel },
};
const WRONG_TOKEN = "That is not this server's admin token.";
const NO_ADMIN =
  "This server has no admin. To have one, restart it with --admin-token or BOARDHALL_ADMIN_TOKEN set to a long secret.";

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function showAdmin({ root, query, signal }) {
  setTitle("Admin");
  const token = adminToken();
  if (!token) return fill(root, unlockForm());

  /** @type {AdminCall} */
  const admin = (method, path, options) =>
    call(method, `/admin${path}`, { ...options, token }).catch((error) => {
      // The server has been restarted with another token.
      if (hasCode(error, "unauthorized") && !signal.aborted) lock();
      throw error;
    });
  const view = query.get("view") ?? "";
  const [shown, { panel }] = Object.entries(VIEWS).find(([name]) => name === view) ?? ["players", VIEWS.players];
  const tabs = h(
    "nav",
    { class: "row", "aria-label": "Admin" },
    Object.entries(VIEWS).map(([name, { label }]) =>
      h(
        "a",
        {
          class: "button",
          href: name === "players" ? "/admin" : `/admin?view=${name}`,
          "aria-current": name === shown && "page",
        },
        label,
      ),
    ),
    button("Lock", lock, "quiet"),
  );
  const heading = h("div", { class: "pages-heading" }, h("h1", {}, "Admin"), tabs);
  fill(root, h("div", { class: "stack pages-column" }, heading, panel(admin, query)));
}

/** @returns {HTMLElement} */
function unlockForm() {
  const input = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  return h(
    "div",
    { class: "card stack narrow" },
    h("h1", {}, "Admin"),
    h("p", { class: "muted" }, "Manage players, chat and webhooks with the token that the server was started with."),
    form(
      () => unlock(input.value.trim()),
      field("Admin token", input, "It is kept in this tab alone, until you lock or close it, or sign out."),
      h("button", { class: "button primary" }, "Unlock"),
    ),
  );
}

/**
 * @param {string} token
 * @returns {Promise<void>}
 */
async function unlock(token) {
  // A header cannot carry other characters, and fetch would fail as if the server were down.
  if (/[^ -~]/.test(token)) throw new Error(WRONG_TOKEN);
  try {
    await get("/admin/players", { token, query: { limit: 1 } });
  } catch (error) {
    if (hasCode(error, "not_found")) throw new Error(NO_ADMIN, { cause: error });
    throw hasCode(error, "unauthorized", "forbidden") ? new Error(WRONG_TOKEN) : error;
  }
  setAdminToken(token);
  navigate(location.href, { replace: true });
}

/** @returns {void} */
function lock() {
  setAdminToken(null);
  navigate(location.href, { replace: true });
}
