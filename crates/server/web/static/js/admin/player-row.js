// Builds a player's row on the admin page, with all that an organiser can do to them.

import { select } from "../home/option-fields.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { nameOf, playerLink } from "../lib/format.js";
import { confirmAction, field, formDialog } from "../lib/forms.js";
import { ROLES, isAdmin } from "../lib/roles.js";
import { session } from "../lib/session.js";
import { badge } from "../pages/components.js";
import { PASSWORD_HINT, newPasswordInput } from "../shell/password-hint.js";
import { resetPasswords, showSlips } from "./slips.js";

/** @import {Player} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

/**
 * @param {AdminCall} admin
 * @param {Player} player
 * @param {() => void} onRemoved
 * @returns {HTMLElement}
 */
export function playerRow(admin, player, onRemoved) {
  const path = `/players/${player.id}`;
  const identity = h("div", { class: "row pages-name" });
  const mute = action("Mute", () => change({ muted: !player.muted }));
  const ban = action("Ban", toggleBan);
  const messages = h("a", { class: "button small", href: `/admin?view=chat&player=${player.id}` }, "Messages");
  const actions = h(
    "div",
    { class: "pages-actions", role: "group" },
    messages,
    action("Edit", edit),
    action("Rating", setRating),
    // These would sign the viewer out. Their own are on the account page.
    player.id !== session.player?.id && [
      action("New slip", newSlip),
      action("Password", resetPassword),
      mute,
      ban,
      action("Delete", erase, "danger"),
    ],
  );
  const row = h("li", { class: "pages-entry pages-player" }, identity, actions);

  /** @returns {void} */
  function draw() {
    const labels = [
      player.group,
      player.role !== "player" && ROLES[player.role],
      player.bot && "Bot",
      player.external && "Signs in elsewhere",
      !player.bot && !player.external && !player.has_password && "No password",
      player.muted && "Muted",
      player.banned && "Banned",
    ];
    fill(
      identity,
      playerLink(player),
      player.real_name && h("bdi", { class: "muted" }, player.real_name),
      labels.map((mark) => mark && badge(mark)),
    );
    actions.hidden = player.role !== "player" && !isAdmin();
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

  /** @returns {Promise<void>} */
  async function edit() {
    /** @type {(name: "name" | "real_name" | "group") => HTMLElement} */
    const input = (name) => h("input", { name, value: player[name], required: name === "name", autocomplete: "off" });
    const role = Object.assign(select(Object.entries(ROLES), player.role), { name: "role" });
    /** @param {Record<string, string>} values */
    const save = async (values) => {
      const wanted = Object.entries({ ...values, managed: Boolean(values.managed) });
      const changes = wanted.filter(([key, value]) => value !== (player[/** @type {keyof Player} */ (key)] ?? ""));
      const hadPassword = player.has_password;
      await change(Object.fromEntries(changes));
      // A promotion removes a password that an organiser knew.
      return hadPassword && !player.has_password;
    };
    const needsSlip = await formDialog(
      `Edit ${player.name}`,
      "Save",
      save,
      field("Name", input("name")),
      field("Real name", input("real_name"), "Only organisers see it."),
      field("Group", input("group")),
      isAdmin() && field("Role", role),
      h(
        "label",
        { class: "row" },
        h("input", { name: "managed", type: "checkbox", checked: player.managed }),
        "They cannot rename or delete the account",
      ),
    );
    if (needsSlip) await giveSlip();
  }

  /** @returns {Promise<unknown>} */
  function setRating() {
    const game = select(Object.keys(player.ratings).map((key) => [key, nameOf(key)]));
    const rating = h("input", { name: "rating", type: "number", min: 0, max: 10_000, required: true });
    const show = () => (rating.value = String(player.ratings[game.value]?.rating));
    game.addEventListener("change", show);
    show();
    const save = async () => {
      player = await admin("PUT", `${path}/ratings/${encodeURIComponent(game.value)}`, {
        body: { rating: rating.valueAsNumber },
      });
      toast(`${player.name} is now rated ${rating.value}.`);
    };
    return formDialog(`${player.name}'s rating`, "Set rating", save, field("Game", game), field("Rating", rating));
  }

  /** @returns {Promise<void>} */
  async function newSlip() {
    const warning = "They are signed out, and their old password stops working.";
    if (await confirmAction(`A new password for ${player.name}?`, warning, "Make a new slip")) await giveSlip();
  }

  /** @returns {Promise<void>} */
  async function giveSlip() {
    const players = await resetPasswords(admin, { player: player.id });
    player = players[0]?.player ?? player;
    draw();
    await showSlips(admin, players);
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
      "The account and its messages are erased, and its games are resigned. Opponents keep their history, without the name. This cannot be undone.";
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
