// Builds the form for the club's settings.

import { select } from "../home/option-fields.js";
import { h } from "../lib/dom.js";
import { load, toast } from "../lib/feedback.js";
import { field, form } from "../lib/forms.js";
import { session } from "../lib/session.js";

/** @import {Schemas} from "../../boardhall/types.js" */
/** @import {AdminCall} from "./page.js" */

const FIXED = "The server was started with this setting, so it cannot be changed here.";
/** @type {Record<string, [string, string][]>} */
const CHOICES = {
  registration: [
    ["open", "Anyone"],
    ["code", "Whoever knows a code"],
    ["closed", "Only players whom we add"],
  ],
  private: [
    ["false", "Anyone"],
    ["true", "Only members"],
  ],
  chat: [
    ["all", "Players and spectators"],
    ["players", "Only the players of a game"],
    ["phrases", "Fixed phrases, such as “Good game”"],
    ["off", "No chat"],
  ],
  tournaments: [
    ["organisers", "Organisers"],
    ["members", "Any member"],
  ],
};

/**
 * @param {AdminCall} admin
 * @returns {HTMLElement}
 */
export function settingsPanel(admin) {
  const element = h("section", { class: "card stack", "aria-label": "Settings" });
  load(element, async () => settingsForm(admin, await admin("GET", "/settings")));
  return element;
}

/**
 * @param {AdminCall} admin
 * @param {Schemas["Settings"]} settings
 * @returns {HTMLElement}
 */
function settingsForm(admin, settings) {
  /** @type {(label: string, name: keyof Schemas["ClubChange"]) => HTMLElement} */
  const setting = (label, name) => {
    const [value, choices, disabled] = [String(settings[name]), CHOICES[name], settings.fixed.includes(name)];
    const control = choices ? select(choices, value) : h("input", { value, maxlength: 60, autocomplete: "off" });
    return field(label, Object.assign(control, { name, disabled }), disabled ? FIXED : undefined);
  };
  const [joining, code, privacy] = [
    setting("Who may join", "registration"),
    setting("The code", "registration_code"),
    setting("Who may see games and names", "private"),
  ];
  const warning = h("p", { class: "muted" }, "While anyone may join, a stranger can become a member and look in.");
  const draw = () => {
    const [mode, isPrivate] = [joining, privacy].map((each) => each.querySelector("select")?.value);
    code.hidden = mode !== "code";
    warning.hidden = mode !== "open" || isPrivate !== "true";
  };
  /** @param {Record<string, string>} values */
  const save = async (values) => {
    const changed = Object.entries(values).filter(
      ([name, value]) => value !== String(settings[/** @type {keyof settings} */ (name)]),
    );
    const body = Object.fromEntries(
      changed.map(([name, value]) => [name, name === "private" ? value === "true" : value]),
    );
    if (changed.length > 0) settings = await admin("PATCH", "/settings", { body });
    await session.refreshServer();
    toast("The settings are saved.");
  };
  const element = form(
    save,
    setting("The club's name", "name"),
    joining,
    code,
    privacy,
    warning,
    setting("Chat", "chat"),
    setting("Who may make tournaments", "tournaments"),
    h("button", { class: "button primary pages-fit" }, "Save"),
  );
  element.addEventListener("change", draw);
  draw();
  return element;
}
