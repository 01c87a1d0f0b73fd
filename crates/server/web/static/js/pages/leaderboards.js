// Shows the leaderboards. The filters are kept in the URL so that it can be shared.

import { groupSelect } from "../admin/groups.js";
import { ladder, tableTabs } from "./ladder.js";
import { button } from "../lib/controls.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { field } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { nameOf, playerLink } from "../lib/format.js";
import { setTitle } from "../shell/title.js";
import { pagedList } from "./paged-list.js";
import { badge, ratingText } from "./components.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {PlayerRef} from "../lib/types.js" */
/** @import {PageContext} from "../shell/router.js" */

/** @typedef {{game: string, options: {variant?: {values: string[]}}}} Game */
/** @typedef {{game: string, variant?: string, group?: string, provisional: boolean, bots: boolean}} Filters */
/** @typedef {{rank: number, player: PlayerRef, rating: number, games: number, provisional: boolean}} LeaderboardEntry */

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function showLeaderboards({ root, query, signal }) {
  setTitle("Leaderboards");
  /** @type {Game[]} */
  const games = (await get("/games", { signal })).items;
  const heading = h("div", { class: "pages-heading" }, h("h1", {}, "Leaderboards"), tableTabs(query));
  if (query.get("view") === "ladder")
    return fill(
      root,
      h(
        "div",
        { class: "stack pages-column" },
        heading,
        ladder(
          games.map(({ game }) => game),
          query,
          signal,
        ),
      ),
    );
  const group = groupSelect(query.get("group"));
  const game = h("select");
  const variant = h("select");
  const variantField = field("Variant", variant);
  const provisional = h("input", { type: "checkbox", checked: query.get("provisional") === "true" });
  const bots = h("input", { type: "checkbox", checked: query.get("bots") === "true" });
  const results = h("div", { class: "card" });

  /** @param {string | null} wanted */
  function showVariants(wanted) {
    const variants = games.find((each) => each.game === game.value)?.options.variant?.values ?? [];
    setOptions(variant, variants, wanted);
    variantField.hidden = variants.length === 0;
  }

  /** @returns {void} */
  function show() {
    const choice = {
      game: game.value,
      variant: variant.selectedIndex > 0 ? variant.value : undefined,
      provisional: provisional.checked,
      bots: bots.checked,
      group: group.value || undefined,
    };
    const chosen = Object.entries(choice).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
    fill(results, standings(choice, includeProvisional, signal));
  }

  /** @returns {void} */
  function includeProvisional() {
    provisional.focus();
    provisional.click();
  }

  setOptions(
    game,
    games.map((each) => each.game),
    query.get("game"),
  );
  showVariants(query.get("variant"));
  game.addEventListener("change", () => showVariants(null));
  const switches = h(
    "div",
    { class: "pages-switches" },
    h("label", { class: "row" }, provisional, "Include provisional"),
    h("label", { class: "row" }, bots, "Bots"),
  );
  const filters = h(
    "div",
    { class: "pages-filters", onchange: show },
    field("Game", game),
    variantField,
    field("Group", group),
    switches,
  );
  fill(root, h("div", { class: "stack pages-column" }, heading, filters, results));
  show();
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {string | null} wanted the first is chosen if this is not among them
 * @returns {void}
 */
function setOptions(select, values, wanted) {
  fill(
    select,
    values.map((value) => h("option", { value, selected: value === wanted }, nameOf(value))),
  );
}

/**
 * @param {Filters} choice
 * @param {() => void} includeProvisional
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function standings({ game, ...filter }, includeProvisional, signal) {
  /** @type {(query: object) => Promise<any>} */
  const read = (query) => get(`/leaderboards/${game}`, { query: { ...filter, ...query }, signal });
  const name = nameOf(filter.variant ?? game);
  /** @type {() => Promise<Child[]>} */
  const empty = async () => {
    if (!filter.provisional && (await read({ provisional: true, limit: 1 })).items.length > 0) {
      const settles = session.server.rating_system === "glicko2" ? "about a dozen rated games" : "its first rated game";
      return [
        h("p", {}, `Every ${name} rating is still provisional. A rating settles after ${settles}.`),
        button("Show provisional ratings", includeProvisional),
        h("a", { href: `/leaderboards?view=ladder&game=${game}` }, "See the ladder, which counts from the first game"),
      ];
    }
    return [
      h("p", {}, `No ${filter.bots ? "bot" : "one"} has a ${name} rating yet.`),
      !filter.bots && h("a", { href: "/" }, "Play a rated game"),
    ];
  };
  const rows = h("tbody");
  const head = h(
    "tr",
    {},
    h("th", { class: "number" }, "Rank"),
    h("th", {}, "Player"),
    h("th", { class: "number" }, "Rating"),
    h("th", { class: "number" }, "Games"),
  );
  const key =
    filter.provisional && h("caption", { class: "muted pages-small" }, "A question mark shows a provisional rating.");
  const frame = h(
    "table",
    { class: "pages-standings", "aria-label": `${name} leaderboard` },
    key,
    h("thead", {}, head),
    rows,
  );
  return pagedList({ read, row, rows, frame, empty });
}

/**
 * @param {LeaderboardEntry} entry
 * @returns {HTMLElement}
 */
function row(entry) {
  const isOwn = entry.player.id === session.player?.id;
  return h(
    "tr",
    { class: isOwn && "pages-own" },
    h("td", { class: "number muted" }, entry.rank),
    h("td", { class: "pages-name" }, playerLink(entry.player), " ", isOwn && badge("You")),
    h("td", { class: "number" }, h("strong", {}, ratingText(entry))),
    h("td", { class: "number muted" }, entry.games),
  );
}
