// Builds the two dates between which results count.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";

/**
 * @param {URLSearchParams} query with the days to start from, as `from` and `to`
 * @returns {{fields: HTMLElement[], days: () => {from: string, to: string}, read: () => {since?: string, until?: string}}}
 */
export function periodFields(query) {
  const [from, to] = [
    h("input", { type: "date", value: query.get("from") }),
    h("input", { type: "date", value: query.get("to") }),
  ];
  return {
    fields: [field("From", from), field("To", to)],
    days: () => ({ from: from.value, to: to.value }),
    read: () => ({ since: midnight(from.value, 0), until: midnight(to.value, 1) }),
  };
}

/**
 * @param {string} day
 * @param {number} daysLater
 * @returns {string | undefined} in the viewer's own time zone
 */
function midnight(day, daysLater) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}
