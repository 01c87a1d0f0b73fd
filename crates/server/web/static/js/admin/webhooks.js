// Lists webhooks and their deliveries, for the admin to add, check and delete.

import { randomKey } from "../../boardhall/http.js";
import { button } from "../lib/controls.js";
import { copyField } from "../lib/copy-field.js";
import { h } from "../lib/dom.js";
import { hasCode } from "../lib/errors.js";
import { toast } from "../lib/feedback.js";
import { pluralise, timeAgo } from "../lib/format.js";
import { confirmAction, dialog, field, formDialog } from "../lib/forms.js";
import { pageSignal } from "../lib/scope.js";
import { navigate } from "../shell/router.js";
import { badge } from "../pages/components.js";
import { pagedList } from "../pages/paged-list.js";

/** @import {Schemas} from "../../boardhall/types.js" */
/** @import {AdminCall} from "./page.js" */

const HOME = "/admin?view=webhooks";
const STATUSES = { pending: "Pending", delivered: "Delivered", failed: "Failed" };

/**
 * @param {AdminCall} admin
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
export function webhooksPanel(admin, query) {
  const id = query.get("hook");
  if (id) return deliveriesPanel(admin, id);
  return h(
    "section",
    { class: "card stack", "aria-label": "Webhooks" },
    button("Add a webhook", () => add(admin), "pages-fit"),
    pagedList({
      read: (pagination) => admin("GET", "/webhooks", { query: pagination }),
      row: (/** @type {Schemas["Webhook"]} */ hook) => hookRow(admin, hook),
      rows: h("ul", { class: "pages-list" }),
      empty: () => [h("p", {}, "There are no webhooks. One tells your app when a game ends, or a player joins.")],
    }),
  );
}

/**
 * @param {AdminCall} admin
 * @returns {Promise<void>}
 */
async function add(admin) {
  const [page, key] = [pageSignal(), randomKey()];
  const made = await formDialog(
    "Add a webhook",
    "Add",
    ({ url, types = "" }) => {
      const named = types.split(/[\s,]+/).filter(Boolean);
      return admin("POST", "/webhooks", { body: { url, types: named.length > 0 ? named : null }, idempotencyKey: key });
    },
    field("URL", h("input", { name: "url", type: "url", required: true, autocomplete: "off" })),
    field(
      "Event types",
      h("input", { name: "types", autocapitalize: "none" }),
      "Such as match.ended. Leave it empty for all.",
    ),
  );
  if (made)
    await dialog("The webhook’s secret", (close) => [
      h("p", {}, "Your app checks each delivery with it. Copy it now: it is not shown again."),
      copyField(made.secret, "Secret"),
      button("Done", () => close(), "primary"),
    ]);
  if (!page.aborted) navigate(HOME, { replace: true });
}

/**
 * @param {AdminCall} admin
 * @param {Schemas["Webhook"]} hook
 * @returns {HTMLElement}
 */
function hookRow(admin, { id, url, types, disabled }) {
  const remove = async () => {
    if (!(await confirmAction("Delete this webhook?", `Nothing more is sent to ${url}.`, "Delete"))) return;
    await admin("DELETE", `/webhooks/${id}`).catch((error) => hasCode(error, "not_found") || Promise.reject(error));
    navigate(HOME, { replace: true });
    toast("The webhook has been deleted.");
  };
  const about = h(
    "div",
    { class: "row pages-small" },
    disabled && badge("Disabled by its receiver"),
    h("span", { class: "muted" }, types?.join(", ") ?? "All events"),
    h("a", { href: `${HOME}&hook=${id}` }, "Deliveries"),
  );
  return h(
    "li",
    { class: "pages-entry pages-message" },
    about,
    h("p", {}, url),
    button("Delete", remove, "small danger"),
  );
}

/**
 * @param {AdminCall} admin
 * @param {string} id
 * @returns {HTMLElement}
 */
function deliveriesPanel(admin, id) {
  const path = `/webhooks/${encodeURIComponent(id)}`;
  const url = h("p", { class: "muted pages-name" });
  // The list below reports any failure.
  admin("GET", path).then(
    (hook) => url.append(hook.url),
    () => {},
  );
  return h(
    "section",
    { class: "card stack", "aria-label": "Deliveries" },
    h(
      "div",
      { class: "pages-heading" },
      h("h2", {}, "Deliveries"),
      button("Refresh", () => navigate(location.href, { replace: true })),
    ),
    url,
    pagedList({
      read: (pagination) => admin("GET", `${path}/deliveries`, { query: pagination }),
      row: deliveryRow,
      rows: h("ul", { class: "pages-list" }),
      empty: () => [h("p", {}, "Nothing has been sent to this webhook lately.")],
    }),
  );
}

/**
 * @param {Schemas["Delivery"]} delivery
 * @returns {HTMLElement}
 */
function deliveryRow({ type, at, status, attempts, last_error, next_attempt_at }) {
  const about = h(
    "div",
    { class: "row pages-small" },
    h("span", { class: "pages-name" }, type),
    badge(STATUSES[status]),
    h("time", { class: "muted", datetime: at, title: new Date(at).toLocaleString() }, timeAgo(at)),
  );
  const next = last_error && next_attempt_at ? ` The next is at ${new Date(next_attempt_at).toLocaleString()}.` : "";
  const tries = `${pluralise(attempts, "try", "tries")}${last_error ? `: ${last_error}` : ""}.${next}`;
  return h("li", { class: "pages-entry pages-message" }, about, h("p", { class: "muted" }, tries));
}
