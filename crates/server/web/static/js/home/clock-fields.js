// Builds the form fields that choose a time control.

import { fill, h } from "../lib/dom.js";
import { field } from "../lib/forms.js";
import { select } from "./option-fields.js";

/** @import {TimeControl} from "../lib/types.js" */

/**
 * @param {TimeControl | null} [preset] a real-time clock, or none
 * @returns {{element: HTMLElement, read: () => TimeControl | null}}
 */
export function clockFields(preset) {
  /** @type {Record<string, Amount[]>} */
  const kinds = {
    minutes: [
      amount("Minutes each", 60_000, { value: preset ? preset.initial_ms / 60_000 : 10, min: 0.25, max: 180 }),
      amount("Seconds added", 1000, { value: (preset?.increment_ms ?? 0) / 1000, min: 0, max: 180 }),
    ],
    days: [
      amount("Days each", 86_400_000, { value: 3, min: 1, max: 30 }),
      amount("Hours added", 3_600_000, { value: 12, min: 0, max: 24 }),
    ],
  };
  const kind = select(
    [
      ["minutes", "Real time"],
      ["days", "Days"],
      ["none", "No clock"],
    ],
    preset === null ? "none" : "minutes",
  );
  kind.name = "clock";
  const amounts = h("div", { class: "home-inline" });
  const draw = () =>
    fill(
      amounts,
      kinds[kind.value]?.map(({ element }) => element),
    );
  kind.addEventListener("change", draw);
  draw();
  return {
    element: h("div", { class: "field-row home-clock" }, field("Clock", kind), amounts),
    read() {
      const [initial, increment] = kinds[kind.value] ?? [];
      return initial && increment ? { initial_ms: initial.readMs(), increment_ms: increment.readMs() } : null;
    },
  };
}

/** @typedef {{element: HTMLElement, readMs: () => number}} Amount */

/**
 * @param {string} label
 * @param {number} unitMs
 * @param {{value: number, min: number, max: number}} range
 * @returns {Amount}
 */
function amount(label, unitMs, range) {
  const input = h("input", { type: "number", step: "any", required: range.min > 0, ...range });
  return { element: field(label, input), readMs: () => Math.round(Number(input.value) * unitMs) };
}
