// Shows the account page, where players sign in and out and change their settings.

import { download } from "../lib/download.js";
import { playerLink } from "../lib/format.js";
import { isStaff } from "../lib/roles.js";
import { blockedPlayers } from "../shell/safeguarding.js";
import { button } from "../lib/controls.js";
import { call } from "../lib/api.js";
import { hasCode } from "../lib/errors.js";
import { fill, h } from "../lib/dom.js";
import { toast, toastError } from "../lib/feedback.js";
import { confirmAction, field, form } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { signInForms } from "../shell/sign-in.js";
import { setTitle } from "../shell/title.js";
import { setTheme, theme } from "../shell/theme.js";
import { PASSWORD_HINT, newPasswordInput } from "../shell/password-hint.js";
import { queue } from "../shell/queue.js";
import { panel } from "./components.js";
import { tokensPanel } from "./tokens.js";

/** @import {Player, PlayerRef} from "../lib/types.js" */
/** @import {PageContext} from "../shell/router.js" */

const THEMES = { system: "Automatic", light: "Light", dark: "Dark" };

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function showAccount({ root, signal }) {
  // An admin may have changed the account.
  await session.refresh();
  if (signal.aborted) return;
  const { player } = session;
  setTitle(player ? "Your account" : "Sign in");
  const links = h(
    "p",
    { class: "pages-links" },
    h("a", { href: "/admin" }, "Admin"),
    h("a", { href: "/docs" }, "API reference"),
  );
  const content = player
    ? [
        heading(player),
        namePanel(player),
        (player.has_password || !player.external) && passwordPanel(player),
        themePanel(),
        blocksPanel(),
        tokensPanel(signal),
        dataPanel(),
        signOutPanel(),
      ]
    : [welcome(), themePanel()];
  fill(root, h("div", { class: "stack narrow" }, content, links));
}

/** @returns {HTMLElement} */
function welcome() {
  const privacy =
    session.server.private &&
    h("p", { class: "muted" }, "This server is private: only its members can see games and players.");
  return h("div", { class: "card stack" }, h("h1", {}, "Welcome"), privacy, signInForms());
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function heading(player) {
  return h(
    "div",
    { class: "pages-heading" },
    h("h1", {}, "Your account"),
    h(
      "div",
      { class: "row" },
      isStaff() && h("a", { class: "button primary", href: "/admin" }, "Run the club"),
      h("a", { class: "button", href: `/p/${player.id}` }, "Your profile"),
    ),
  );
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function namePanel(player) {
  const why = player.muted
    ? "An admin has muted you, so you cannot chat, invite anyone or change your name."
    : "Only an admin can change it.";
  if (player.muted || player.managed)
    return panel("Name", h("p", {}, h("bdi", {}, player.name)), h("p", { class: "muted" }, why));
  return panel(
    "Name",
    form(
      async ({ name }) => {
        session.update(await call("PATCH", "/me", { body: { name } }));
        toast("Your name has been changed.");
      },
      field(
        "Your name",
        h("input", { name: "name", value: player.name, required: true, autocomplete: "username" }),
        "It changes in your past games too.",
      ),
      h("button", { class: "button pages-fit" }, "Rename"),
    ),
  );
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function passwordPanel({ has_password }) {
  /** @param {Record<string, string>} body */
  const save = async (body) => {
    const player = await call("PATCH", "/me", { body });
    session.update(player);
    const fresh = passwordPanel(player);
    element.replaceWith(fresh);
    fresh.querySelector("button")?.focus();
    toast("Your password has been saved.");
  };
  const element = panel(
    "Password",
    h(
      "p",
      { class: "muted" },
      has_password
        ? "A new password signs out your other devices, and revokes your bots’ tokens."
        : "You have none, so this browser is your only way in. Set one to sign in elsewhere.",
    ),
    form(
      save,
      has_password &&
        field(
          "Current password",
          h("input", { name: "current_password", type: "password", required: true, autocomplete: "current-password" }),
        ),
      field("New password", newPasswordInput(), PASSWORD_HINT),
      h(
        "button",
        { class: `button pages-fit ${has_password ? "" : "primary"}` },
        has_password ? "Change password" : "Set password",
      ),
    ),
  );
  return element;
}

/** @returns {HTMLElement} */
function themePanel() {
  const choices = Object.entries(THEMES).map(([value, label]) =>
    h(
      "label",
      { class: "row" },
      h("input", { type: "radio", name: "theme", checked: value === theme(), onchange: () => setTheme(value) }),
      label,
    ),
  );
  return panel("Theme", h("div", { class: "pages-switches", role: "radiogroup", "aria-label": "Theme" }, choices));
}

/** @returns {HTMLElement} hidden unless the player blocks anyone */
function blocksPanel() {
  const list = h("ul", { class: "pages-list" });
  const element = Object.assign(panel("Blocked players", list), { hidden: true });
  /** @type {(player: PlayerRef) => HTMLElement} */
  const row = (player) => {
    /** @returns {Promise<void>} */
    const unblock = () => call("DELETE", `/me/blocks/${player.id}`).then(() => item.remove());
    const item = h("li", { class: "pages-entry pages-name" }, playerLink(player), button("Unblock", unblock, "small"));
    return item;
  };
  blockedPlayers().then((players) => {
    fill(list, players.map(row));
    element.hidden = players.length === 0;
  }, toastError);
  return element;
}

/** @returns {HTMLElement} */
function dataPanel() {
  return panel(
    "Your data",
    button("Save my games, ratings and messages", () => download("/me/export", "boardhall-data.json"), "pages-fit"),
  );
}

/** @returns {HTMLElement} */
function signOutPanel() {
  return panel(
    "Leaving",
    h(
      "div",
      { class: "pages-heading" },
      button("Sign out", signOut),
      !session.player?.managed && !session.player?.muted && button("Delete account", deleteAccount, "danger"),
    ),
  );
}

/** @returns {Promise<void>} */
async function signOut() {
  const warning =
    "You have no password, so you could not get back to this account, its games or its ratings. Set one first to keep them.";
  const canReturn = session.player?.has_password || session.player?.external;
  if (canReturn || (await confirmAction("Sign out for good?", warning, "Sign out anyway"))) {
    await endSession("/sessions/current", "You have signed out.");
  }
}

/** @returns {Promise<void>} */
async function deleteAccount() {
  const warning =
    "Your name, ratings and messages are erased, and your unfinished games are resigned. Past games stay, without your name. This cannot be undone.";
  if (await confirmAction("Delete your account?", warning, "Delete for good"))
    await endSession("/me", "Your account has been deleted.");
}

/**
 * @param {string} path what to delete
 * @param {string} message
 * @returns {Promise<void>}
 */
async function endSession(path, message) {
  try {
    // Afterwards there is no token to do it with.
    if (queue.search) await call("DELETE", "/queue");
    await call("DELETE", path);
    session.clear();
    toast(message);
  } catch (error) {
    if (hasCode(error, "unauthorized")) session.clear();
    toastError(error);
  }
}
