// Takes a class list from a file or from the clipboard, previews it, and makes its accounts.

import { select } from "../home/option-fields.js";
import { getGames } from "../home/rule-fields.js";
import { fill, h } from "../lib/dom.js";
import { BoardhallError, hasCode } from "../lib/errors.js";
import { load } from "../lib/feedback.js";
import { nameOf, pluralise } from "../lib/format.js";
import { field, form } from "../lib/forms.js";
import { navigate } from "../shell/router.js";
import { showSlips } from "./slips.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Slip} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

const DEBOUNCE_MS = 400;
const EXAMPLE = "Name\tGroup\tFirst name\tLast name\nAdaL\t7B\tAda\tLovelace";
const WORKBOOK = /\.(xlsx?|xlsm|ods|numbers)$/i;
const LOST_REPLY =
  "The connection was lost, so they may have been added. Look under Players, where a group can be given new slips.";

/**
 * @param {AdminCall} admin
 * @returns {HTMLElement}
 */
export function classListPanel(admin) {
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*" });
  const pasted = h("textarea", { rows: 6, placeholder: EXAMPLE, wrap: "off", spellcheck: "false" });
  const results = h("div", { "aria-live": "polite" });
  let timer = 0;

  /** @param {Blob | string} body */
  const show = (body) => {
    // A slow reply for an earlier list then fills an element that is gone.
    const target = h("div", { class: "stack" });
    fill(results, target);
    if (body) load(target, () => preview(admin, body));
  };
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    pasted.value = "";
    if (chosen && WORKBOOK.test(chosen.name))
      fill(
        results,
        h("p", { role: "alert" }, "Save that workbook as CSV first, or copy its cells and paste them here."),
      );
    else show(chosen ? new Blob([await chosen.arrayBuffer()]) : "");
  });
  // So that choosing the same file again, once it has been put right, reads it again.
  file.addEventListener("click", () => (file.value = ""));
  pasted.addEventListener("input", () => {
    file.value = "";
    fill(results);
    clearTimeout(timer);
    timer = setTimeout(() => show(pasted.value.trim() && pasted.value), DEBOUNCE_MS);
  });
  return h(
    "section",
    { class: "card stack", "aria-label": "Add a class" },
    h(
      "p",
      {},
      "The list needs headings: Name, which pupils sign in with, or else First name and Last name to make one from. It may also have Group, Password and Rating.",
    ),
    field("Choose a CSV file", file),
    field("Or paste the cells from a spreadsheet", pasted),
    results,
  );
}

/**
 * @param {AdminCall} admin
 * @param {Blob | string} body
 * @returns {Promise<Child[]>}
 */
async function preview(admin, body) {
  let read;
  try {
    read = await admin("POST", "/players/import", { body, query: { dry_run: true, make_names: true } });
  } catch (error) {
    if (error instanceof BoardhallError && hasCode(error, "invalid_request")) return faults(error);
    throw error;
  }
  /** @type {Slip[]} */
  const slips = read.players;
  const hasRatings = slips.some(({ rating }) => rating !== null);
  const game = select((await getGames()).map((each) => [each.game, nameOf(each.game)]));
  const add = async () => {
    const made = await admin("POST", "/players/import", { body, query: { game: game.value, make_names: true } }).catch(
      (error) => {
        throw hasCode(error, "offline") ? new Error(LOST_REPLY) : error;
      },
    );
    await showSlips(admin, made.players);
    if (location.search === "?view=class") navigate("/admin");
  };
  return [
    read.ignored_columns.length > 0 && h("p", {}, `These columns are left out: ${read.ignored_columns.join(", ")}.`),
    table(slips, hasRatings),
    form(
      add,
      hasRatings && field("The ratings are for", game),
      h("button", { class: "button primary pages-fit" }, `Add ${pluralise(slips.length, "player")}`),
    ),
  ];
}

/**
 * @param {BoardhallError} error
 * @returns {Child[]}
 */
function faults(error) {
  const lines = error.message.split("\n").map((line) => line.charAt(0).toUpperCase() + line.slice(1));
  return [
    h("p", {}, h("strong", {}, "Put this right first. Nobody has been added.")),
    h(
      "ul",
      { class: "admin-faults", "aria-label": "Faults" },
      lines.map((line) => h("li", {}, line)),
    ),
  ];
}

/**
 * @param {Slip[]} slips
 * @param {boolean} hasRatings
 * @returns {HTMLElement}
 */
function table(slips, hasRatings) {
  const headers = ["Name", "Real name", "Group", "Password", ...(hasRatings ? ["Rating"] : [])];
  /** @type {(slip: Slip) => HTMLElement} */
  const row = ({ player, password, rating }) => {
    const cells = [player.name, player.real_name, player.group, password ? "From the list" : "To be made", rating];
    return h(
      "tr",
      {},
      cells.slice(0, headers.length).map((cell) => h("td", {}, h("bdi", {}, cell))),
    );
  };
  return h(
    "div",
    { class: "admin-preview", tabindex: 0, role: "region", "aria-label": "Preview" },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headers.map((header) => h("th", {}, header)),
        ),
      ),
      h("tbody", {}, slips.map(row)),
    ),
  );
}
