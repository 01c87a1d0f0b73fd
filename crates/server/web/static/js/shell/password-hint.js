// Suggests a password to a player whose account lives only in this browser.

import { call } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { field, formDialog } from "../lib/forms.js";
import { session } from "../lib/session.js";

export const PASSWORD_HINT = "At least 8 characters.";

/**
 * @param {{required?: boolean}} [options]
 * @returns {HTMLInputElement}
 */
export function newPasswordInput({ required = true } = {}) {
  return h("input", { name: "password", type: "password", required, autocomplete: "new-password" });
}

/** @returns {HTMLElement | false} */
export function passwordSuggestion() {
  return (
    session.player?.has_password === false &&
    h(
      "div",
      { class: "prompt", role: "group", "aria-label": "Keep your account" },
      h("p", {}, "Without a password, your name and games are lost if this browser forgets them."),
      button("Set a password", setPassword, "small"),
    )
  );
}

/** @returns {Promise<void>} */
async function setPassword() {
  const name = h("input", { value: session.player?.name, readonly: true, autocomplete: "username" });
  /** @type {(body: object) => Promise<void>} */
  const save = async (body) => {
    session.update(await call("PATCH", "/me", { body }));
    toast("Your password has been saved.");
  };
  await formDialog(
    "Set a password",
    "Set password",
    save,
    field("Name", name),
    field("New password", newPasswordInput(), PASSWORD_HINT),
  );
}
