// Shows the page that a one-time link opens, which makes an admin.

import { call, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { hasCode } from "../lib/errors.js";
import { confirmAction, field, form } from "../lib/forms.js";
import { withPrefix } from "../lib/paths.js";
import { session } from "../lib/session.js";
import { PASSWORD_HINT, newPasswordInput } from "../shell/password-hint.js";
import { navigate } from "../shell/router.js";
import { setTitle } from "../shell/title.js";

/** @import {PageContext} from "../shell/router.js" */

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function showSetup({ root }) {
  setTitle("Set up");
  const code = location.hash.slice(1);
  const isUnnamed = session.server.name === "Boardhall";
  const content = code
    ? form(
        (values) => claim(code, values),
        isUnnamed && field("The club's name", h("input", { name: "club", maxlength: 60, autocomplete: "off" })),
        field(
          "Your name",
          h("input", { name: "name", required: true, autocomplete: "username" }),
          "You sign in with it, and players see it.",
        ),
        field("Password", newPasswordInput(), PASSWORD_HINT),
        h("button", { class: "button primary" }, "Become the admin"),
      )
    : h(
        "p",
        {},
        "Open the whole link that the server printed when it started. The command boardhall admin-link prints another.",
      );
  fill(root, h("div", { class: "card stack narrow" }, h("h1", {}, "Set up your club"), content));
}

/**
 * @param {string} code
 * @param {Record<string, string>} values
 * @returns {Promise<void>}
 */
async function claim(code, { club, name, password }) {
  /** @type {(existing: boolean) => Promise<any>} */
  const send = (existing) => post("/setup", { code, name, password, existing }, { token: null });
  const credentials = await send(false).catch(async (error) => {
    if (hasCode(error, "forbidden")) {
      // An earlier try may have worked, and its reply been lost.
      return post("/sessions", { name, password }, { token: null }).catch(() => Promise.reject(error));
    }
    const consequence = "If that is you, the account becomes an admin's, with the password that you have just typed.";
    if (
      hasCode(error, "name_taken") &&
      (await confirmAction(`${name} has an account already`, consequence, "That is me"))
    )
      return send(true);
    throw error;
  });
  history.replaceState(null, "", withPrefix("/admin?view=settings"));
  if (club?.trim()) {
    // The settings page comes next, and has the name if this fails.
    await call("PATCH", "/admin/settings", { body: { name: club }, token: credentials.token }).catch(() => {});
  }
  session.signIn(credentials);
  await session.refreshServer();
  navigate("/admin?view=settings", { replace: true });
}
