// Lists the players for the admin, with the actions for each.

import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { confirmAction, dialog, field, formDialog } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { playerLink } from "../lib/format.js";
import { pagedList } from "./paged-list.js";
import { PASSWORD_HINT, newPasswordInput } from "../shell/password-hint.js";
import { badge } from "./components.js";

/** @import {Credentials, Player} from "../lib/types.js" */
/** @import {AdminCall} from "./admin.js" */

const DEBOUNCE_MS = 200;

/**
 * @param {AdminCall} admin
 * @returns {HTMLElement}
 */
export function playersPanel(admin) {
  const results = h("div", { class: "pages-results", tabindex: -1 });
  const search = h("input", { type: "search", autocomplete: "off", placeholder: "Start of a name" });
  let debounceTimer = 0;
  search.addEventListener("input", () => {
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(show, DEBOUNCE_MS);
  });

  /** @returns {void} */
  function show() {
    const start = search.value.trim();
    const list = pagedList({
      read: (pagination) => admin("GET", "/players", { query: { search: start || null, ...pagination } }),
      row: (/** @type {Player} */ player) => playerRow(admin, player, () => results.focus({ preventScroll: true })),
      rows: h("ul", { class: "pages-list" }),
      empty: () => [h("p", {}, start ? `No name starts with “${start}”.` : "There are no players yet.")],
    });
    fill(results, list);
  }

  /** @returns {Promise<void>} */
  async function add() {
    if (!(await makePlayer(admin))) return;
    search.value = "";
    show();
  }

  show();
  const tools = h(
    "div",
    { class: "pages-filters" },
    field("Search players", search),
    button("New player", add, "primary"),
  );
  return h("section", { class: "card stack", "aria-label": "Players" }, tools, results);
}

/**
 * @param {AdminCall} admin
 * @returns {Promise<boolean>} false if the admin cancelled
 */
async function makePlayer(admin) {
  /** @type {(Credentials & {hasPassword: boolean}) | undefined} */
  const made = await formDialog(
    "New player",
    "Make player",
    async ({ name, password, bot }) => {
      const credentials = await admin("POST", "/players", {
        body: { name, password: password || null, bot: Boolean(bot) },
      });
      return { ...credentials, hasPassword: Boolean(password) };
    },
    field("Name", h("input", { name: "name", required: true, autocomplete: "off" })),
    field(
      "Password",
      newPasswordInput({ required: false }),
      `${PASSWORD_HINT} A person needs one to sign in; a program gets a token without.`,
    ),
    h("label", { class: "row" }, h("input", { name: "bot", type: "checkbox" }), "This is a bot"),
  );
  if (!made) return false;
  if (made.hasPassword && !made.player.bot) toast(`${made.player.name} can now sign in.`);
  else {
    const token = h("input", { readonly: true, value: made.token });
    token.addEventListener("focus", () => token.select());
    await dialog(`${made.player.name}'s token`, (close) => [
      field("Token", token, "Copy it now: it is shown only once."),
      h(
        "div",
        { class: "actions" },
        button("Done", () => close()),
      ),
    ]);
  }
  return true;
}

/**
 * @param {AdminCall} admin
 * @param {Player} player
 * @param {() => void} onRemoved
 * @returns {HTMLElement}
 */
function playerRow(admin, player, onRemoved) {
  const path = `/players/${player.id}`;
  const identity = h("div", { class: "row pages-name" });
  const mute = action("Mute", () => change({ muted: !player.muted }));
  const ban = action("Ban", toggleBan);
  const messages = h("a", { class: "button small", href: `/admin?view=chat&player=${player.id}` }, "Messages");
  const actions = h(
    "div",
    { class: "pages-actions", role: "group" },
    messages,
    action("Rename", rename),
    action("Password", resetPassword),
    mute,
    ban,
    action("Delete", erase, "danger"),
  );
  const row = h("li", { class: "pages-entry pages-player" }, identity, actions);

  /** @returns {void} */
  function draw() {
    const labels = [
      player.bot && "Bot",
      player.external && "Signs in elsewhere",
      !player.bot && !player.external && !player.has_password && "No password",
      player.muted && "Muted",
      player.banned && "Banned",
    ];
    fill(
      identity,
      playerLink(player),
      labels.map((mark) => mark && badge(mark)),
    );
    actions.setAttribute("aria-label", player.name);
    mute.textContent = player.muted ? "Unmute" : "Mute";
    ban.textContent = player.banned ? "Unban" : "Ban";
  }

  /** @param {object} body */
  async function change(body) {
    player = await admin("PATCH", path, { body });
    session.update(player);
    draw();
  }

  /** @returns {Promise<unknown>} */
  function rename() {
    return formDialog(
      `Rename ${player.name}`,
      "Rename",
      change,
      field("New name", h("input", { name: "name", value: player.name, required: true, autocomplete: "off" })),
    );
  }

  /** @returns {Promise<unknown>} */
  function resetPassword() {
    /** @param {object} body */
    const save = (body) => change(body).then(() => toast(`${player.name} has a new password.`));
    return formDialog(
      `Reset ${player.name}'s password`,
      "Set password",
      save,
      field("New password", newPasswordInput(), `${PASSWORD_HINT} It signs them out everywhere.`),
    );
  }

  /** @returns {Promise<void>} */
  async function toggleBan() {
    const warning = "They are signed out and cannot sign in again, and they forfeit their games in progress.";
    if (player.banned || (await confirmAction(`Ban ${player.name}?`, warning, "Ban")))
      await change({ banned: !player.banned });
  }

  /** @returns {Promise<void>} */
  async function erase() {
    const warning =
      "The account is erased and its games are resigned. Opponents keep their history, without the name. This cannot be undone.";
    if (!(await confirmAction(`Delete ${player.name}?`, warning, "Delete for good"))) return;
    await admin("DELETE", path);
    row.remove();
    onRemoved();
    toast(`${player.name} has been deleted.`);
  }

  draw();
  return row;
}

/** @type {(label: string, act: () => unknown, classes?: string) => HTMLElement} */
const action = (label, act, classes = "") => button(label, act, `small ${classes}`);
