// Lists what organisers and admins have done.

import { h } from "../lib/dom.js";
import { playerLink } from "../lib/format.js";
import { pagedList } from "../pages/paged-list.js";

/** @import {Schemas} from "../../boardhall/types.js" */
/** @import {AdminCall} from "./page.js" */

/** @type {Record<string, [string, string?]>} each action in words, and where its subject is shown */
const ACTIONS = {
  claim_admin: ["became an admin with a one-time link"],
  change_settings: ["changed the settings"],
  enrol_player: ["added"],
  import_players: ["added a class"],
  change_player: ["changed"],
  erase_player: ["deleted"],
  reset_passwords: ["made new slips"],
  set_rating: ["set the rating of"],
  open_external_session: ["signed in"],
  change_report: ["dealt with a report about"],
  organise_match: ["started a game", "/m/"],
  stop_match: ["stopped a game", "/m/"],
  void_match: ["voided a game", "/m/"],
  remove_chat: ["removed a message by", "/m/"],
  create_tournament: ["made a tournament", "/t/"],
  change_tournament: ["changed a tournament", "/t/"],
  join_tournament: ["entered a player in a tournament", "/t/"],
  withdraw_from_tournament: ["withdrew a player from a tournament", "/t/"],
  start_tournament: ["started a tournament", "/t/"],
  finish_tournament: ["finished a tournament", "/t/"],
  cancel_tournament: ["called a tournament off", "/t/"],
  pair_round: ["paired a round", "/t/"],
  unpair_round: ["took a round back", "/t/"],
  set_outcome: ["entered a result", "/t/"],
  clear_outcome: ["cleared a result", "/t/"],
  give_bye: ["gave a bye", "/t/"],
  take_bye_back: ["took a bye back", "/t/"],
  export_players: ["saved the list of players"],
  export_ladder: ["saved a ladder"],
  export_results: ["saved results"],
  export_games: ["saved games"],
  download_backup: ["saved a backup"],
  create_webhook: ["added a webhook"],
  delete_webhook: ["deleted a webhook"],
};

/**
 * @param {AdminCall} admin
 * @returns {HTMLElement}
 */
export function logPanel(admin) {
  return h(
    "section",
    { class: "card stack", "aria-label": "Log" },
    pagedList({
      read: (pagination) => admin("GET", "/audit", { query: pagination }),
      row,
      rows: h("ul", { class: "pages-list" }),
      empty: () => [h("p", {}, "Nothing has been done yet.")],
    }),
  );
}

/**
 * @param {Schemas["AuditItem"]} entry
 * @returns {HTMLElement}
 */
function row({ at, actor, action, player, subject_id, detail }) {
  const [words, place] = ACTIONS[action] ?? [action.replaceAll("_", " ")];
  const deed = place && subject_id ? h("a", { href: place + subject_id }, words) : words;
  return h(
    "li",
    { class: "pages-entry admin-log" },
    h(
      "p",
      {},
      actor ? playerLink(actor) : "The admin token",
      " ",
      deed,
      " ",
      player && playerLink(player),
      detail && ` (${detail})`,
    ),
    h("time", { class: "muted pages-small", datetime: at }, new Date(at).toLocaleString()),
  );
}
