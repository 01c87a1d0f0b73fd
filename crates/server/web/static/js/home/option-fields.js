// Builds form fields for a game's options from the server's description of them.

import { BoardhallError } from "../lib/errors.js";
import { LINE_NAMES } from "../lib/rule-names.js";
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
  pieces: "Custom pieces",
  promotions: "Pawns promote to",
  ...LINE_NAMES,
};
/** @type {Record<string, string>} where the server's description is for programmers */
const HINTS = {
  pieces:
    "Letters and their moves in Betza's notation, such as Q=RN for a queen that moves as a rook or a knight. A new letter also needs a start position.",
  promotions: "The pieces' letters, such as QRN.",
};
const ADVANCED_OPTIONS = ["position", "lines", "first_seat", "draws", "pieces", "promotions"];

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
    made?.element.querySelector("input, select")?.setAttribute("name", key);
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
 * @returns {OptionField | null} null for an option that is meant for programs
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
  if (type === "string" || key in HINTS) {
    const control = values
      ? select(
          values.map((value) => [value, nameOf(value)]),
          defaultValue,
        )
      : h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    return {
      element: field(label, control, ADVANCED_OPTIONS.includes(key) ? (HINTS[key] ?? description) : undefined),
      read: () => (key === "pieces" ? readPieces(control.value) : control.value.trim()),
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

/**
 * @param {string} text such as "Q=RN, a = BN"
 * @returns {Record<string, string> | ""} the second if there are none
 */
function readPieces(text) {
  const pairs = text
    .replace(/\s*([=:])\s*/g, "=")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((pair) => pair.split("="));
  if (pairs.some((pair) => pair.length !== 2))
    throw new BoardhallError("invalid_options", "pieces: write each as a letter, an equals sign and its moves");
  const pieces = Object.fromEntries(pairs.map(([letter = "", moves = ""]) => [letter.toUpperCase(), moves]));
  if (Object.keys(pieces).length < pairs.length)
    throw new BoardhallError("invalid_options", "pieces: a letter is given twice");
  return pairs.length > 0 ? pieces : "";
}
