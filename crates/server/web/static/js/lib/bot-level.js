// Builds the form field that chooses the built-in bot's level.

import { h } from "./dom.js";
import { field } from "./forms.js";
import { getStored, setStored } from "./storage.js";

const LEVELS = ["Beginner", "Easy", "Medium", "Hard", "Strongest"];
const DEFAULT_LEVEL = 2;

/** @returns {{element: HTMLElement, read: () => number}} it starts at the level last chosen */
export function levelField() {
  const chosen = Number(getStored("bot-level") ?? DEFAULT_LEVEL);
  const select = h(
    "select",
    {},
    LEVELS.map((name, index) =>
      h("option", { value: index + 1, selected: index + 1 === chosen }, `${index + 1} · ${name}`),
    ),
  );
  select.addEventListener("change", () => setStored("bot-level", select.value));
  return { element: field("Level", select), read: () => Number(select.value) };
}
