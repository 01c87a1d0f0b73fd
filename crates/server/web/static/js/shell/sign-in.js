// Builds the sign-up and sign-in forms for the server's registration mode.

import { post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { dialog, field, form } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { leaveForIssuer } from "./oidc.js";

/**
 * Prompts a guest to sign in. Signing in renders the page again, so callers must not rely on the old one.
 * @returns {Promise<boolean>} false if the user cancelled
 */
export async function requirePlayer() {
  if (!session.player) await dialog("Who is playing?", () => signInForms());
  return session.player !== null;
}

/** @returns {HTMLElement} */
export function signInForms() {
  const root = h("div", { class: "stack" });
  const { registration } = session.server;

  /** @type {(label: string, show: () => void) => HTMLElement} */
  const switchTo = (label, show) => {
    const onclick = () => {
      show();
      root.querySelector("input")?.focus();
    };
    return h("button", { class: "button quiet", type: "button", onclick }, label);
  };
  /** @type {() => void} */
  const showSignUp = () =>
    fill(
      root,
      form(
        ({ name, code }) => session.signUp({ name: name?.trim() || null, code }),
        field("Your name", h("input", { name: "name", autocomplete: "username" }), "Leave it empty to be given one."),
        registration === "code" &&
          field("Registration code", h("input", { name: "code", required: true, autocomplete: "off" })),
        h("button", { class: "button primary" }, "Start playing"),
      ),
      switchTo("I have a password", showSignIn),
    );
  /** @type {() => void} */
  const showSignIn = () =>
    fill(
      root,
      form(
        async (values) => session.signIn(await post("/sessions", values, { token: null })),
        field(
          "Name",
          h("input", { name: "name", value: session.signOut?.name, required: true, autocomplete: "username" }),
        ),
        field(
          "Password",
          h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
        ),
        h("button", { class: "button primary" }, "Sign in"),
      ),
      registration === "closed"
        ? h("p", { class: "muted" }, "Accounts here are made by the organisers. Ask one of them for yours.")
        : switchTo("I am new here", showSignUp),
    );
  (hasAccountToReturnTo() ? showSignIn : showSignUp)();
  const { oidc_name } = session.server;
  if (!oidc_name) return root;
  const elsewhere = button(`Sign in with ${oidc_name}`, leaveForIssuer, "primary");
  return h("div", { class: "stack" }, elsewhere, h("p", { class: "muted" }, "Or use an account on this server:"), root);
}

/** @returns {boolean} whether a guest more likely wants to sign in than to sign up */
export function hasAccountToReturnTo() {
  return session.server.registration === "closed" || (session.signOut !== null && session.signOut.reason !== "deleted");
}
