// Suggests a password to a player whose account lives only in this browser.

import { call } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { field, formDialog } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { getStored, setStored } from "../lib/storage.js";

export const PASSWORD_HINT = "At least 8 characters.";

/**
 * @param {{required?: boolean}} [options]
 * @returns {HTMLInputElement}
 */
export function newPasswordInput({ required = true } = {}) {
  return h("input", { name: "password", type: "password", required, autocomplete: "new-password" });
}

/**
 * The suggestion stands from the end of a game until it is taken or put off.
 * @param {boolean} isDue
 * @returns {void}
 */
export function setPasswordSuggestion(isDue) {
  setStored("suggest-password", (isDue && session.player?.id) || null);
}

/**
 * @param {() => void} onPutOff
 * @returns {HTMLElement | false}
 */
export function passwordBar(onPutOff) {
  const putOff = () => {
    setPasswordSuggestion(false);
    onPutOff();
  };
  return (
    session.player?.has_password === false &&
    !session.player.external &&
    getStored("suggest-password") === session.player.id &&
    h(
      "p",
      { class: "bar" },
      h("span", {}, "Keep your name and games"),
      button("Set a password", setPassword, "small"),
      button("Later", putOff, "small quiet"),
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
    h("p", {}, "Without one, your name and games are lost if this browser forgets them."),
    field("Name", name),
    field("New password", newPasswordInput(), PASSWORD_HINT),
  );
}
