// Choosing how well the computer plays.

import { h } from "./dom.js";
import { field } from "./forms.js";
import { recall, remember } from "./storage.js";

const LEVELS = ["Beginner", "Easy", "Medium", "Hard", "Strongest"];
const FIRST_CHOICE = 2;

/** @returns {{element: HTMLElement, read: () => number}} it starts at the level last chosen */
export function levelField() {
  const chosen = Number(recall("bot-level") ?? FIRST_CHOICE);
  const select = h(
    "select",
    {},
    LEVELS.map((name, index) =>
      h("option", { value: index + 1, selected: index + 1 === chosen }, `${index + 1} · ${name}`),
    ),
  );
  select.addEventListener("change", () => remember("bot-level", select.value));
  return { element: field("Level", select), read: () => Number(select.value) };
}
