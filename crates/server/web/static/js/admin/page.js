// Shows the admin page, which is for organisers, admins and whoever has the admin token.

import { adminToken, setAdminToken } from "../lib/admin-token.js";
import { button } from "../lib/controls.js";
import { get } from "../lib/api.js";
import { hasCode } from "../lib/errors.js";
import { fill, h } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { navigate } from "../shell/router.js";
import { setTitle } from "../shell/title.js";
import { callAsStaff, isAdmin, isStaff } from "../lib/roles.js";
import { refreshSession, session } from "../lib/session.js";
import { chatPanel } from "./chat.js";
import { classListPanel } from "./class-list.js";
import { filesPanel } from "./files.js";
import { logPanel } from "./log.js";
import { playersPanel } from "./players.js";
import { reportsPanel } from "./reports.js";
import { settingsPanel } from "./settings.js";
import { webhooksPanel } from "./webhooks.js";

/** @import {CallOptions} from "../../boardhall/types.js" */
/** @import {PageContext} from "../shell/router.js" */

/** @typedef {(method: string, path: string, options?: CallOptions) => Promise<any>} AdminCall a call under /admin */

/** @typedef {{label: string, isForAdmins?: boolean, panel: (admin: AdminCall, query: URLSearchParams) => HTMLElement}} View */

/** @type {Record<string, View>} */
const VIEWS = {
  players: { label: "Players", panel: playersPanel },
  class: { label: "Add a class", panel: classListPanel },
  reports: { label: "Reports", panel: reportsPanel },
  chat: { label: "Chat", panel: chatPanel },
  files: { label: "Files", panel: filesPanel },
  settings: { label: "Settings", isForAdmins: true, panel: settingsPanel },
  log: { label: "Log", isForAdmins: true, panel: logPanel },
  webhooks: { label: "Webhooks", isForAdmins: true, panel: webhooksPanel },
};
const WRONG_TOKEN = "That is not this server's admin token.";
const NO_ADMIN = "This server has no admin yet. To become one, open the link that it printed when it started.";

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function showAdmin({ root, query, signal }) {
  setTitle("Admin");
  if (!isStaff()) return fill(root, unlockForm());

  /** @type {AdminCall} */
  const admin = (method, path, options) =>
    callAsStaff(method, path, options).catch((error) => {
      // The server has been restarted with another token, or the player has lost their role.
      if (hasCode(error, "unauthorized") && adminToken() && !signal.aborted) lock();
      else if (hasCode(error, "unauthorized", "forbidden")) refreshSession();
      throw error;
    });
  const role = session.player?.role;
  session.addEventListener(
    "update",
    () => session.player?.role !== role && navigate(location.href, { replace: true }),
    { signal },
  );
  const views = Object.entries(VIEWS).filter(([, { isForAdmins }]) => !isForAdmins || isAdmin());
  const [shown, { panel }] = views.find(([name]) => name === query.get("view")) ?? ["players", { panel: playersPanel }];
  const tabs = h(
    "nav",
    { class: "row admin-tabs", "aria-label": "Admin" },
    views.map(([name, { label }]) =>
      h(
        "a",
        {
          class: "button small",
          href: name === "players" ? "/admin" : `/admin?view=${name}`,
          "aria-current": name === shown && "page",
        },
        label,
      ),
    ),
    adminToken() && button("Lock", lock, "small quiet"),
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
    h("p", {}, "This page is for organisers and admins. ", !session.player && h("a", { href: "/account" }, "Sign in")),
    h("p", { class: "muted" }, "If the server was started with an admin token, that opens it too."),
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
