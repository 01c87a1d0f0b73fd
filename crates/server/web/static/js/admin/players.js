// Lists the players for an organiser, and makes new ones.

import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { dialog, field, formDialog } from "../lib/forms.js";
import { pagedList } from "../pages/paged-list.js";
import { PASSWORD_HINT, newPasswordInput } from "../shell/password-hint.js";
import { groupSelect } from "./groups.js";
import { playerRow } from "./player-row.js";
import { addPupil, moveOrDeleteGroup, resetGroup } from "./group-tools.js";

/** @import {Credentials, Player} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

const DEBOUNCE_MS = 200;

/**
 * @param {AdminCall} admin
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function playersPanel(admin, query) {
  const results = h("div", { class: "pages-results", tabindex: -1 });
  const search = h("input", {
    type: "search",
    autocomplete: "off",
    placeholder: "Start of a name",
    value: query.get("search"),
  });
  const group = groupSelect(query.get("group"));
  const groupTools = h(
    "div",
    { class: "row" },
    button("New slips for the group", () => resetGroup(admin, group.value), "small"),
    button("Move or delete the group", () => moveOrDeleteGroup(admin, group.value), "small"),
  );
  group.addEventListener("change", show);
  let debounceTimer = 0;
  search.addEventListener("input", () => {
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(show, DEBOUNCE_MS);
  });

  /** @returns {void} */
  function show() {
    const start = search.value.trim();
    groupTools.hidden = !group.value;
    const list = pagedList({
      read: (pagination) =>
        admin("GET", "/players", { query: { search: start || null, group: group.value || null, ...pagination } }),
      row: (/** @type {Player} */ player) => playerRow(admin, player, () => results.focus({ preventScroll: true })),
      rows: h("ul", { class: "pages-list" }),
      empty: () => [
        h("p", {}, start ? `No name starts with “${start}”.` : "There are no players yet."),
        h("a", { href: "/admin?view=class" }, "Add a class"),
      ],
    });
    fill(results, list);
  }

  /** @returns {Promise<void>} */
  async function add() {
    if (!(await makePlayer(admin))) return;
    search.value = group.value = "";
    show();
  }

  show();
  const tools = h(
    "div",
    { class: "pages-filters" },
    field("Search players", search),
    field("Group", group),
    button("Add a pupil", () => addPupil(admin, group.value).then(show), "primary"),
    button("New player", add),
  );
  return h("section", { class: "card stack", "aria-label": "Players" }, tools, groupTools, results);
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
