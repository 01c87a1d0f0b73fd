// Lists reports with their evidence, for an organiser to deal with.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { playerLink, timeAgo } from "../lib/format.js";
import { confirmAction } from "../lib/forms.js";
import { badge } from "../pages/components.js";
import { pagedList } from "../pages/paged-list.js";

/** @import {Report} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

/**
 * @param {AdminCall} admin
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function reportsPanel(admin, query) {
  const status = query.get("status") === "closed" ? "closed" : "open";
  const other =
    status === "open"
      ? h("a", { href: "/admin?view=reports&status=closed" }, "Closed reports")
      : h("a", { href: "/admin?view=reports" }, "Open reports");
  const element = h("section", { class: "card stack pages-results", "aria-label": "Reports", tabindex: -1 });
  element.append(
    h(
      "div",
      { class: "pages-heading" },
      h("h2", {}, status === "open" ? "Open reports" : "Closed in the last 90 days"),
      other,
    ),
    pagedList({
      read: (pagination) => admin("GET", "/reports", { query: { status, ...pagination } }),
      row: (/** @type {Report} */ report) => reportRow(admin, report, () => element.focus({ preventScroll: true })),
      rows: h("ul", { class: "pages-list" }),
      empty: () => [h("p", {}, status === "open" ? "No report is waiting." : "There are none.")],
    }),
  );
  return element;
}

/**
 * @param {AdminCall} admin
 * @param {Report} report
 * @param {() => void} onRemoved
 * @returns {HTMLElement}
 */
function reportRow(admin, { id, status, player, reporter, text, chat, match_id, created_at }, onRemoved) {
  /** @type {(body: object, done: string) => Promise<void>} */
  const change = (body, done) =>
    admin("PATCH", `/players/${player.id}`, { body }).then(() => toast(`${player.name} ${done}.`));
  const ban = async () =>
    (await confirmAction(`Ban ${player.name}?`, "They are signed out, and forfeit their games in progress.", "Ban")) &&
    change({ banned: true }, "is banned");
  const toggle = async () => {
    await admin("PATCH", `/reports/${id}`, { body: { status: status === "open" ? "closed" : "open" } });
    row.remove();
    onRemoved();
    toast(status === "open" ? "The report is closed." : "The report is open again.");
  };
  const lines = chat.map((message) =>
    h(
      "p",
      { class: message.player.id === player.id && "admin-reported" },
      h("b", {}, h("bdi", {}, message.player.name)),
      " ",
      message.channel === "spectators" && badge("Spectator"),
      " ",
      h("bdi", {}, message.text),
    ),
  );
  const row = h(
    "li",
    { class: "stack admin-report" },
    h(
      "p",
      { class: "pages-name" },
      playerLink(reporter),
      " reported ",
      playerLink(player),
      " ",
      h(
        "time",
        { class: "muted", datetime: created_at, title: new Date(created_at).toLocaleString() },
        timeAgo(created_at),
      ),
    ),
    h("blockquote", { dir: "auto" }, text),
    lines.length > 0 &&
      h("div", { class: "admin-evidence", role: "group", "aria-label": "The game's chat", tabindex: 0 }, lines),
    h(
      "div",
      { class: "row" },
      button(status === "open" ? "Close report" : "Open again", toggle, "small primary"),
      button("Mute", () => change({ muted: true }, "is muted"), "small"),
      button("Ban", ban, "small"),
      h("a", { class: "button small", href: `/admin?view=chat&player=${player.id}` }, "Messages"),
      h("a", { class: "button small", href: `/admin?search=${encodeURIComponent(player.name)}` }, "Account"),
      match_id && h("a", { class: "button small", href: `/m/${match_id}` }, "Board"),
    ),
  );
  return row;
}
