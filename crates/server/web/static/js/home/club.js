// Shows an organiser the way to the admin page, and whether a report is waiting.

import { h } from "../lib/dom.js";
import { callAsStaff } from "../lib/roles.js";

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function clubCard(signal) {
  const reports = h("a", { class: "button primary", href: "/admin?view=reports", hidden: true }, "A report is waiting");
  callAsStaff("GET", "/reports", { query: { status: "open", limit: 1 }, signal }).then(
    ({ items }) => (reports.hidden = items.length === 0),
    () => {},
  );
  return h(
    "section",
    { class: "card row", "aria-label": "Your club" },
    h("a", { class: "button", href: "/admin" }, "Run the club"),
    reports,
  );
}
