// Builds the sign-up and sign-in forms for the server's registration mode.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dialog, field, form } from "../lib/forms.js";
import { session } from "../lib/session.js";

/**
 * Prompts a guest to sign in. Signing in renders the page again, so callers must not rely on the old one.
 * @returns {Promise<boolean>} false if the user cancelled
 */
export async function requirePlayer() {
  if (!session.player) await dialog("Who is playing?", (close) => signInForms(close));
  return session.player !== null;
}

/**
 * @param {() => void} [done]
 * @returns {HTMLElement}
 */
export function signInForms(done) {
  const root = h("div", { class: "stack" });
  const { registration } = session.server;
  /** @type {(path: string, body: object) => Promise<void>} */
  const submit = async (path, body) => {
    session.signIn(await post(path, body, { token: null }));
    done?.();
  };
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
        ({ name, code }) => submit("/players", { name: name?.trim() || null, code }),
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
        (values) => submit("/sessions", values),
        field("Name", h("input", { name: "name", required: true, autocomplete: "username" })),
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
  (registration === "closed" ? showSignIn : showSignUp)();
  return root;
}
