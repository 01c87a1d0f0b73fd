// Shows sign-in slips, ready to print. Their passwords can never be read again, so they do not close by accident.

import { hasCode } from "../lib/errors.js";
import { SITE } from "../lib/paths.js";
import { navigate } from "../shell/router.js";
import { button } from "../lib/controls.js";
import { fill, h, byId } from "../lib/dom.js";
import { confirmAction, field } from "../lib/forms.js";
import { pluralise } from "../lib/format.js";
import { pageSignal, within } from "../lib/scope.js";
import { session } from "../lib/session.js";

/** @import {Slip} from "../lib/types.js" */
/** @import {AdminCall} from "./page.js" */

const ONLY_HERE =
  "Only this computer can reach the server. For pupils to join, start it again with --listen 0.0.0.0:8080, and tell them its address.";

/**
 * @param {AdminCall} admin
 * @param {{player: string} | {group: string}} body
 * @returns {Promise<Slip[]>}
 */
export async function resetPasswords(admin, body) {
  try {
    return (await admin("POST", "/passwords", { body })).players;
  } catch (error) {
    if (!hasCode(error, "offline")) throw error;
    throw new Error("The connection was lost, and the passwords may have changed. Make the slips again.", {
      cause: error,
    });
  }
}

/**
 * They take the place of the page until they are done with.
 * @param {AdminCall} admin
 * @param {Slip[]} slips
 * @returns {Promise<void>}
 */
export async function showSlips(admin, slips) {
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const known = isLocal ? await admin("GET", "/addresses").catch(() => null) : null;
  const address = h("input", { value: known?.items[0] ?? SITE, autocomplete: "off" });
  const list = h("ul", { class: "slips" });
  const draw = () =>
    fill(
      list,
      slips.map((slip) => slipItem(slip, address.value)),
    );
  address.addEventListener("input", draw);
  draw();

  const [open, page] = [within(pageSignal()), [...byId("main").childNodes]];
  let wasPrinted = slips.length === 1;
  addEventListener("afterprint", () => (wasPrinted = true), { signal: open.signal });
  addEventListener("beforeunload", (event) => wasPrinted || event.preventDefault(), { signal: open.signal });
  const warning = "These passwords are not shown again. New slips can be made under Players.";
  const mayLeave = async () => wasPrinted || confirmAction("Leave without printing?", warning, "Leave");
  const done = async () => {
    if (!(await mayLeave())) return;
    open.abort();
    fill(byId("main"), page);
  };
  /** @param {MouseEvent} event */
  const askFirst = async (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || wasPrinted) return;
    event.preventDefault();
    if (await mayLeave()) navigate(link.href);
  };
  document.addEventListener("click", askFirst, { capture: true, signal: open.signal });
  const tools = h(
    "div",
    { class: "card stack slips-tools" },
    h("h1", { tabindex: -1 }, pluralise(slips.length, "sign-in slip")),
    h("p", {}, "Print them now: the passwords are shown only this once."),
    field("The club's address", address, known?.items.length === 0 ? ONLY_HERE : undefined),
    h(
      "div",
      { class: "row" },
      button("Print", () => print(), "primary"),
      button("Done", done),
    ),
  );
  fill(byId("main"), h("section", { class: "stack pages-column", "aria-label": "Slips" }, tools, list));
  tools.querySelector("h1")?.focus();
  if (!open.signal.aborted) await new Promise((resolve) => open.signal.addEventListener("abort", resolve));
}

/**
 * @param {Slip} slip
 * @param {string} address
 * @returns {HTMLElement}
 */
function slipItem({ player, password }, address) {
  /** @type {(term: string, value: string | null) => HTMLElement[]} */
  const line = (term, value) => [h("dt", {}, term), h("dd", {}, h("bdi", {}, value))];
  return h(
    "li",
    {},
    h("strong", {}, h("bdi", {}, player.real_name ?? player.name)),
    h("small", { class: "muted" }, [player.group, session.server.name].filter(Boolean).join(" · ")),
    h("dl", {}, line("Go to", address), line("Name", player.name), line("Password", password ?? null)),
  );
}
