// Saves the club's players, tables, games and backup as files.

import { BoardhallError } from "../lib/errors.js";
import { select } from "../home/option-fields.js";
import { getGames } from "../home/rule-fields.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { download, save } from "../lib/download.js";
import { load } from "../lib/feedback.js";
import { nameOf } from "../lib/format.js";
import { field } from "../lib/forms.js";
import { withPrefix } from "../lib/paths.js";
import { isAdmin, staffToken } from "../lib/roles.js";
import { periodFields } from "../pages/period-fields.js";
import { groupSelect } from "./groups.js";

/** @import {AdminCall} from "./page.js" */

/**
 * @param {AdminCall} admin
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function filesPanel(admin, query) {
  const element = h("section", { class: "card stack", "aria-label": "Files" });
  load(element, async () => {
    const game = select((await getGames()).map((each) => [each.game, nameOf(each.game)]));
    const [group, period] = [groupSelect(), periodFields(query)];
    /** @type {(path: string, name: string, filter: object) => Promise<void>} */
    const saveAs = (path, name, filter) =>
      download(path, name, { token: staffToken(), query: { group: group.value, ...filter } });
    const pgn = button("Games (PGN)", () => saveAs("/admin/matches.pgn", "games.pgn", period.read()));
    game.addEventListener("change", () => (pgn.hidden = game.value !== "chess"));
    const saves = [
      button("Players (CSV)", () => saveAs("/admin/players.csv", "players.csv", {})),
      button("Ladder (CSV)", () => saveAs(`/ladders/${game.value}/standings.csv`, "ladder.csv", period.read())),
      button("Results (CSV)", () =>
        saveAs("/admin/matches.csv", "results.csv", { game: game.value, ...period.read() }),
      ),
      pgn,
    ];
    return [
      h("h2", {}, "Tables and games"),
      h("div", { class: "pages-filters" }, field("Game", game), field("Group", group), period.fields),
      h("div", { class: "row" }, saves),
      ...(isAdmin() ? backupPart((await admin("GET", "/settings")).has_backup) : []),
    ];
  });
  return element;
}

/**
 * @param {boolean} isPossible
 * @returns {HTMLElement[]}
 */
function backupPart(isPossible) {
  const heading = h("h2", {}, "Backup");
  if (!isPossible) return [heading, h("p", {}, "This club is on PostgreSQL, whose own tools back it up.")];
  return [
    heading,
    h("p", {}, "It holds everything, with real names and chat, so keep it safe."),
    button("Save a backup", saveBackup, "pages-fit"),
  ];
}

/**
 * The client library reads only text.
 * @returns {Promise<void>}
 */
async function saveBackup() {
  const reply = await fetch(withPrefix("/api/v1/admin/backup"), {
    headers: { authorization: `Bearer ${staffToken()}` },
  }).catch((error) => Promise.reject(BoardhallError.offline(error)));
  if (!reply.ok) throw new Error(`No backup was saved: ${(await reply.json()).detail}.`);
  save(await reply.blob(), `boardhall-${new Date().toISOString().slice(0, 10)}.db`);
}
