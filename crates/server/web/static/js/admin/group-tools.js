// Builds what an organiser does with a class: adding one pupil, new slips for all, and moving or deleting it.

import { getPages } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { pluralise } from "../lib/format.js";
import { confirmAction, dialog, field, form, formDialog } from "../lib/forms.js";
import { staffToken } from "../lib/roles.js";
import { navigate } from "../shell/router.js";
import { resetPasswords, showSlips } from "./slips.js";

/** @import {Player} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

const MOST_MEMBERS = 2000;
const PATIENCE = { retryForMs: 10_000 };

/**
 * @param {string} group
 * @returns {Promise<Player[]>} its plain players, in the order that they were added
 */
export async function membersOf(group) {
  const query = { group, role: "player" };
  return (await getPages("/admin/players", MOST_MEMBERS, { query, token: staffToken() })).items.reverse();
}

/**
 * @param {AdminCall} admin
 * @param {string} group
 * @returns {Promise<void>}
 */
export async function addPupil(admin, group) {
  /** @param {Record<string, string>} values */
  const add = (values) => {
    const rows = [Object.keys(values), Object.values(values).map((cell) => `"${cell.replaceAll('"', '""')}"`)];
    return admin("POST", "/players/import", { body: rows.map((cells) => cells.join(",")).join("\n") }).catch(
      (error) => {
        throw Object.assign(error, { message: error.message.replaceAll("row 2: ", "") });
      },
    );
  };
  const made = await formDialog(
    "Add a pupil",
    "Add",
    add,
    field(
      "Name",
      h("input", { name: "name", required: true, autocomplete: "off" }),
      "They sign in with it, and the others see it.",
    ),
    field("Real name", h("input", { name: "real_name", autocomplete: "off" })),
    field("Group", h("input", { name: "group", value: group, autocomplete: "off" })),
  );
  if (made) await showSlips(admin, made.players);
}

/**
 * @param {AdminCall} admin
 * @param {string} group
 * @returns {Promise<void>}
 */
export async function resetGroup(admin, group) {
  const warning = "Every player in it is signed out, and their old slip stops working.";
  if (await confirmAction(`New passwords for ${group}?`, warning, "Make new slips"))
    await showSlips(admin, await resetPasswords(admin, { group }));
}

/**
 * It goes through the players one by one, so doing it again finishes what a lost connection left.
 * @param {AdminCall} admin
 * @param {string} group
 * @returns {Promise<void>}
 */
export async function moveOrDeleteGroup(admin, group) {
  const members = await membersOf(group);
  /** @type {(method: string, body?: object) => Promise<void>} */
  const toEach = async (method, body) => {
    for (const { id } of await membersOf(group)) await admin(method, `/players/${id}`, { body, ...PATIENCE });
    navigate("/admin");
  };
  const erase = async () =>
    (await confirmAction(
      `Delete everyone in ${group}?`,
      `This erases ${pluralise(members.length, "account")}, and cannot be undone.`,
      "Delete for good",
    )) && toEach("DELETE");
  await dialog(`${group}: ${pluralise(members.length, "player")}`, () => [
    form(
      (body) => toEach("PATCH", body),
      field(
        "Move them to the group",
        h("input", { name: "group", required: true, maxlength: 60, autocomplete: "off" }),
      ),
      h("button", { class: "button pages-fit" }, "Move"),
    ),
    button("Delete their accounts", erase, "danger pages-fit"),
  ]);
}
