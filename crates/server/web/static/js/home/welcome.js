// Shows guests the sign-up card on the home page.

import { h } from "../lib/dom.js";
import { messageOf } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { hasAccountToReturnTo, requirePlayer } from "../shell/sign-in.js";

const nameInput = h("input", {
  placeholder: "Type a name",
  "aria-label": "Name to play under",
  autocomplete: "username",
});
const errorText = h("p", { class: "form-error", role: "alert" });
let isSigningUp = false;

/** @returns {HTMLElement} */
export function welcome() {
  const { registration } = session.server;
  const isReturning = hasAccountToReturnTo();
  const isOpen = registration === "open" && !isReturning;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (isOpen) signUp();
    else requirePlayer();
  };
  const needed = isOpen
    ? "A name is all you need."
    : !isReturning
      ? "You need a name and this hall's code."
      : "Sign in to play.";
  errorText.textContent = nameInput.value = "";
  return h(
    "section",
    { class: "card home-welcome", "aria-label": "Welcome" },
    h("div", {}, h("h2", {}, "Pull up a chair"), h("p", { class: "muted" }, needed)),
    h(
      "form",
      { onsubmit },
      isOpen && nameInput,
      h("button", { class: "button primary" }, isReturning ? "Sign in" : "Enter"),
    ),
    errorText,
  );
}

/**
 * Signs a guest up under the name typed in the welcome card, or prompts for one.
 * @returns {Promise<boolean>}
 */
export function ensureSignedIn() {
  return !session.player && nameInput.isConnected && nameInput.value.trim() ? signUp() : requirePlayer();
}

/** @returns {Promise<boolean>} */
async function signUp() {
  if (isSigningUp) return false;
  isSigningUp = true;
  try {
    await session.signUp({ name: nameInput.value.trim() || null });
  } catch (error) {
    errorText.textContent = messageOf(error);
    nameInput.focus();
  }
  isSigningUp = false;
  return session.player !== null;
}
