// Lists, issues and revokes the account's tokens.

import { button, labelled } from "../lib/controls.js";
import { call, get, post } from "../lib/api.js";
import { hasCode } from "../lib/errors.js";
import { copyField } from "../lib/copy-field.js";
import { fill, h } from "../lib/dom.js";
import { load, toast, toastError } from "../lib/feedback.js";
import { confirmAction, field, form } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { badge, panel } from "./components.js";

/** @typedef {{id: string, created_at: string, label: string | null, current: boolean}} Token */

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function tokensPanel(signal) {
  const list = h("div");
  const fresh = h("div", { class: "stack", hidden: true });
  const issueButton = h("button", { class: "button pages-fit" }, "Issue a token");
  const label = h("input", { name: "label", maxlength: 60, autocomplete: "off", placeholder: "My bot" });
  let freshId = "";

  /** @returns {Promise<void>} */
  const showList = () =>
    load(list, async () => {
      /** @type {{items: Token[]}} */
      const { items } = await get("/me/tokens");
      fresh.hidden = !items.some(({ id }) => id === freshId);
      return h("ul", { class: "pages-tokens" }, items.map(row));
    });

  /** @type {(token: Token) => HTMLElement} */
  const row = (token) => {
    const issued = new Date(token.created_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { class: "pages-heading" },
      h(
        "span",
        { class: "pages-name" },
        h("bdi", {}, token.label === null ? "A sign-in" : token.label || "A program"),
        " ",
        h("code", {}, shortId(token)),
        " ",
        h("small", { class: "muted" }, issued),
      ),
      token.current
        ? badge("This browser")
        : labelled(
            button("Revoke", () => revoke(token), "small"),
            `Revoke ${shortId(token)}`,
          ),
    );
  };

  /** @type {(values: Record<string, string>) => Promise<void>} */
  const issue = async (values) => {
    const issued = await post("/me/tokens", values);
    label.value = "";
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

    toast("The token has been revoked.");
    issueButton.focus();
    await showList();
  };

  // A new password revokes tokens.
  session.addEventListener("update", () => session.player && showList(), { signal });
  showList();
  const about =
    "A token lets a bot play as this account, and do all else that you can, so keep it secret. Each device that you have signed in on has one too.";
  return panel(
    "Tokens",
    h("p", { class: "muted" }, about),
    form(issue, field("What it is for", label), issueButton),
    fresh,
    list,
  );
}

/**
 * @param {Token} token
 * @returns {string}
 */
function shortId({ id }) {
  return id.slice(0, 8);
}
