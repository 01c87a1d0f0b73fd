// Lists every match's chat messages, newest first, for the admin to read and remove.

import { button } from "../lib/controls.js";
import { hasCode } from "../lib/errors.js";
import { h } from "../lib/dom.js";
import { toast, toastError } from "../lib/feedback.js";
import { confirmAction, field } from "../lib/forms.js";
import { timeAgo, playerLink } from "../lib/format.js";
import { navigate } from "../shell/router.js";
import { pagedList } from "../pages/paged-list.js";
import { badge } from "../pages/components.js";

/** @import {ChatMessage} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

/** @typedef {ChatMessage & {match_id: string}} Message */

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/**
 * @param {AdminCall} admin
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function chatPanel(admin, query) {
  const filter = { player: query.get("player") || null, match_id: query.get("match") || null };
  const isFiltered = Boolean(filter.player ?? filter.match_id);
  const results = h("div", { class: "pages-results", tabindex: -1 });
  results.append(
    pagedList({
      read: (pagination) => admin("GET", "/chat", { query: { ...filter, ...pagination } }),
      row: (/** @type {Message} */ message) => messageRow(admin, message, () => results.focus({ preventScroll: true })),
      rows: h("ul", { class: "pages-list" }),
      empty: () =>
        isFiltered
          ? [h("p", {}, "No message fits that filter."), h("a", { href: filterUrl({}) }, "Show all messages")]
          : [h("p", {}, "Nobody has said anything yet.")],
    }),
  );
  return h(
    "section",
    { class: "card stack", "aria-label": "Chat" },
    filterForm(filter.player, filter.match_id),
    results,
  );
}

/**
 * @param {{player?: string, match?: string}} filter
 * @returns {string}
 */
function filterUrl(filter) {
  return `/admin?${new URLSearchParams([["view", "chat"], ...Object.entries(filter).filter(([, value]) => value)])}`;
}

/**
 * @param {string | null} playerNow
 * @param {string | null} matchNow
 * @returns {HTMLElement}
 */
function filterForm(playerNow, matchNow) {
  const player = h("input", { type: "search", value: playerNow, placeholder: "Name" });
  const match = h("input", { type: "search", value: matchNow, placeholder: "Link or id" });
  match.addEventListener("input", () =>
    match.setCustomValidity(!match.value.trim() || UUID.test(match.value) ? "" : "Paste a match's link or its id."),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    navigate(filterUrl({ player: player.value.trim(), match: UUID.exec(match.value)?.[0] }));
  };
  return h(
    "form",
    { class: "pages-filters", onsubmit },
    field("Player", player),
    field("Match", match),
    h("button", { class: "button" }, "Filter"),
  );
}

/**
 * @param {AdminCall} admin
 * @param {Message} message
 * @param {() => void} onRemoved
 * @returns {HTMLElement}
 */
function messageRow(admin, message, onRemoved) {
  const remove = async () => {
    if (
      !(await confirmAction(
        `Remove ${message.player.name}'s message?`,
        "Its text is erased, and it leaves the pages that show it.",
        "Remove",
      ))
    )
      return;
    try {
      await admin("DELETE", `/matches/${message.match_id}/chat/${message.channel}/${message.n}`);
    } catch (error) {
      // Another admin may have removed it first.
      if (!hasCode(error, "not_found")) return toastError(error);
    }
    row.remove();
    onRemoved();
    toast("The message has been removed.");
  };
  const about = h(
    "div",
    { class: "row pages-small" },
    h("span", { class: "pages-name" }, playerLink(message.player)),
    message.channel === "spectators" && badge("Spectator"),
    h(
      "time",
      { class: "muted", datetime: message.at, title: new Date(message.at).toLocaleString() },
      timeAgo(message.at),
    ),
    h("a", { href: filterUrl({ match: message.match_id }) }, "Thread"),
    h("a", { href: `/m/${message.match_id}` }, "Board"),
  );
  const row = h(
    "li",
    { class: "pages-entry pages-message" },
    about,
    h("p", { dir: "auto" }, message.text),
    button("Remove", remove, "small danger"),
  );
  return row;
}
