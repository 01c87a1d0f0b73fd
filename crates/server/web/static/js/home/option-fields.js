// Builds form fields for a game's options from the server's description of them.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";
import { nameOf } from "../lib/format.js";

/** @typedef {{type: string, description: string, values?: string[], minimum?: number, maximum?: number}} OptionInfo */
/** @typedef {{game: string, sides: string[], options: Record<string, OptionInfo>, defaults: Record<string, any>}} GameInfo */
/** @typedef {{element: HTMLElement, read: () => unknown}} OptionField */

/** @type {Record<string, string>} */
const LABELS = {
  size: "Board size",
  connect: "Line to win",
  position: "Start position",
  lines: "Winning lines",
  first_seat: "First move",
  diagonal: "Diagonal ╲",
  anti_diagonal: "Diagonal ╱",
};
const ADVANCED_OPTIONS = ["position", "lines", "first_seat", "draws"];

/**
 * @param {[string, string][]} choices values and their labels
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function select(choices, chosen) {
  return h(
    "select",
    {},
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 * @returns {HTMLElement}
 */
export function checkField(label, box) {
  return h("label", { class: "home-check" }, box, label);
}

/**
 * @param {GameInfo} game
 * @returns {{common: HTMLElement[], advanced: HTMLElement[], read: () => Record<string, unknown>}}
 */
export function optionFields(game) {
  const fields = Object.entries(game.options).flatMap(([key, info]) => {
    const made = optionField(key, info, game);
    return made ? [{ key, ...made }] : [];
  });
  return {
    common: fields.filter(({ key }) => !ADVANCED_OPTIONS.includes(key)).map(({ element }) => element),
    advanced: fields.filter(({ key }) => ADVANCED_OPTIONS.includes(key)).map(({ element }) => element),
    read() {
      const values = fields.map(({ key, read }) => /** @type {const} */ ([key, read()]));
      // Defaults are omitted because a start position sets its own size. `connect` stays, as its default varies.
      return Object.fromEntries(
        values.filter(([key, value]) => key === "connect" || String(value) !== String(game.defaults[key] ?? "")),
      );
    },
  };
}

/**
 * @param {string} key
 * @param {OptionInfo} info
 * @param {GameInfo} game
 * @returns {OptionField | null} null for the structured options, which are meant for programs
 */
function optionField(key, { type, description, values, minimum, maximum }, game) {
  const defaultValue = game.defaults[key];
  const label = labelOf(key);
  if (key === "first_seat") {
    const control = select(
      game.sides.map((side, seat) => [String(seat), nameOf(side)]),
      String(defaultValue),
    );
    return { element: field(label, control), read: () => Number(control.value) };
  }
  if (type === "integer") {
    const control = h("input", { type: "number", min: minimum, max: maximum, value: defaultValue, required: true });
    return { element: field(label, control), read: () => control.valueAsNumber };
  }
  if (type === "string") {
    const control = values
      ? select(
          values.map((value) => [value, nameOf(value)]),
          defaultValue,
        )
      : h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    return {
      element: field(label, control, ADVANCED_OPTIONS.includes(key) ? description : undefined),
      read: () => control.value.trim(),
    };
  }
  if (type !== "array" || !values) return null;
  const boxes = values.map((value) => h("input", { type: "checkbox", value, checked: defaultValue?.includes(value) }));
  return {
    element: h(
      "fieldset",
      { class: "home-choices" },
      h("legend", {}, label),
      boxes.map((box) => checkField(labelOf(box.value), box)),
    ),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

/**
 * @param {string} key
 * @returns {string}
 */
function labelOf(key) {
  return LABELS[key] ?? nameOf(key);
}
