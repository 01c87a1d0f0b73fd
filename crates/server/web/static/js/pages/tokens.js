// Lists, issues and revokes the account's tokens.

import { call, get, hasCode, post } from "../lib/api.js";
import { copyField } from "../lib/copy-field.js";
import { fill, h } from "../lib/dom.js";
import { load, toast, toastError } from "../lib/feedback.js";
import { confirmAction, form } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { badge, button, panel } from "./components.js";

/** @typedef {{id: string, created_at: string, current: boolean}} Token */

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function tokensPanel(signal) {
  const list = h("div");
  const fresh = h("div", { class: "stack", hidden: true });
  const issueButton = h("button", { class: "button pages-fit" }, "Issue a token");
  let freshId = "";

  /** @returns {Promise<void>} */
  const showList = () =>
    load(list, async () => h("ul", { class: "pages-tokens" }, (await get("/me/tokens")).items.map(row)));

  /** @type {(token: Token) => HTMLElement} */
  const row = (token) => {
    const issued = new Date(token.created_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { class: "pages-heading" },
      h("span", {}, h("code", {}, shortId(token)), " ", h("small", { class: "muted" }, issued)),
      token.current
        ? badge("This browser")
        : Object.assign(
            button("Revoke", () => revoke(token), "small"),
            { ariaLabel: `Revoke ${shortId(token)}` },
          ),
    );
  };

  /** @returns {Promise<void>} */
  const issue = async () => {
    const issued = await post("/me/tokens");
    freshId = issued.id;
    fill(
      fresh,
      copyField(issued.token, "Token", "New token"),
      h(
        "p",
        { class: "pages-small" },
        "Copy it now: it is shown only once. It is listed as ",
        h("code", {}, shortId(issued)),
        ".",
      ),
    );
    fresh.hidden = false;
    fresh.querySelector("input")?.focus();
    await showList();
  };

  /** @type {(token: Token) => Promise<void>} */
  const revoke = async (token) => {
    const consequence = "The bot or device that uses it is signed out at once.";
    if (!(await confirmAction(`Revoke token ${shortId(token)}?`, consequence, "Revoke"))) return;
    try {
      await call("DELETE", `/me/tokens/${token.id}`);
    } catch (error) {
      if (!hasCode(error, "not_found")) return toastError(error);
    }
    if (token.id === freshId) fresh.hidden = true;
    toast("The token has been revoked.");
    issueButton.focus();
    await showList();
  };

  // A new password revokes tokens.
  session.addEventListener("update", () => session.player && showList(), { signal });
  showList();
  const about =
    "A token lets a bot play as this account, and do all else that you can, so keep it secret. Each device that you have signed in on has one too.";
  return panel("Tokens", h("p", { class: "muted" }, about), form(issue, issueButton), fresh, list);
}

/**
 * @param {Token} token
 * @returns {string}
 */
function shortId({ id }) {
  return id.slice(0, 8);
}
