// Shows the points won between two dates. The filters are kept in the URL so that it can be shared.

import { groupSelect } from "../admin/groups.js";
import { select } from "../home/option-fields.js";
import { get } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { nameOf, playerLink } from "../lib/format.js";
import { field } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { pointsText } from "../tournaments/text.js";
import { pagedList } from "./paged-list.js";
import { periodFields } from "./period-fields.js";

/** @import {Schemas} from "../../boardhall/types.js" */

/**
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function tableTabs(query) {
  const isLadder = query.get("view") === "ladder";
  /** @type {(href: string, label: string, isShown: boolean) => HTMLElement} */
  const tab = (href, label, isShown) =>
    h("a", { class: "button small", href, "aria-current": isShown && "page" }, label);
  return h(
    "nav",
    { class: "row", "aria-label": "Tables" },
    tab("/leaderboards", "Ratings", !isLadder),
    tab("/leaderboards?view=ladder", "Ladder", isLadder),
  );
}

/**
 * @param {string[]} games
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
export function ladder(games, query, signal) {
  const game = select(
    games.map((name) => [name, nameOf(name)]),
    query.get("game") ?? undefined,
  );
  const [group, period, results] = [groupSelect(query.get("group")), periodFields(query), h("div", { class: "card" })];
  const show = () => {
    const chosen = Object.entries({ view: "ladder", game: game.value, group: group.value, ...period.days() });
    history.replaceState(null, "", `?${new URLSearchParams(chosen.filter(([, value]) => value))}`);
    fill(results, table(game.value, { group: group.value, ...period.read() }, signal));
  };
  show();
  return [
    h("div", { class: "pages-filters", onchange: show }, field("Game", game), field("Group", group), period.fields),
    results,
  ];
}

/**
 * @param {string} game
 * @param {Record<string, string | undefined>} filter
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function table(game, filter, signal) {
  const rows = h("tbody");
  const head = ["Rank", "Player", "Points", "Games"].map((text) =>
    h("th", { class: text !== "Player" && "number" }, text),
  );
  const saveCsv = () => download(`/ladders/${game}/standings.csv`, "ladder.csv", { query: filter });
  const frame = h(
    "div",
    { class: "stack" },
    h(
      "table",
      { class: "pages-standings", "aria-label": `${nameOf(game)} ladder` },
      h("thead", {}, h("tr", {}, head)),
      rows,
    ),
    h(
      "div",
      { class: "pages-heading" },
      h("small", { class: "muted" }, "A win is 1 point, and a draw ½."),
      button("Save CSV", saveCsv, "small"),
    ),
  );
  return pagedList({
    read: (pagination) => get(`/ladders/${game}`, { query: { ...filter, ...pagination }, signal }),
    row,
    rows,
    frame,
    empty: () => [h("p", {}, "No game was finished in that time.")],
  });
}

/**
 * @param {Schemas["LadderItem"]} line
 * @returns {HTMLElement}
 */
function row({ rank, player, points, games }) {
  return h(
    "tr",
    { class: player.id === session.player?.id && "pages-own" },
    h("td", { class: "number muted" }, rank),
    h("td", { class: "pages-name" }, playerLink(player)),
    h("td", { class: "number" }, h("strong", {}, pointsText(points))),
    h("td", { class: "number muted" }, games),
  );
}
