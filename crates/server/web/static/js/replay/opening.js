// The three ways to hand over a PGN: pasting, choosing a file, and dropping one.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";

/** @typedef {(file: Blob, name: string) => Promise<void>} Open */

const EXAMPLE = '[White "Ada"]\n[Black "Grace"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5';

/**
 * @param {Open} open
 * @param {HTMLElement} problem where a refusal is shown
 * @returns {HTMLElement}
 */
export function openingForm(open, problem) {
  const text = h("textarea", {
    rows: 9,
    required: true,
    placeholder: EXAMPLE,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Emptied, it reports the same file again once that has been mended.
    picker.value = "";
    if (file) open(file, file.name);
  });
  /** @type {(event: SubmitEvent) => void} */
  const onsubmit = (event) => {
    event.preventDefault();
    open(new Blob([text.value]), "Pasted PGN");
  };
  return h(
    "form",
    { class: "card stack replay-opening", onsubmit },
    h("h1", {}, "Replay a game"),
    h(
      "p",
      { class: "muted" },
      "Step through the chess games in a PGN, and play on from any move. The server keeps no copy.",
    ),
    h(
      "div",
      { class: "replay-drop" },
      h("button", { class: "button", type: "button", onclick: () => picker.click() }, "Choose a file"),
      h("span", { class: "muted" }, "or drop one on this page"),
      picker,
    ),
    field("Or paste PGN", text),
    problem,
    h("button", { class: "button primary" }, "Replay"),
  );
}

/**
 * Takes a file dropped anywhere in the window, and marks `root` while one is held over it.
 * @param {HTMLElement} root
 * @param {Open} open
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function acceptDrops(root, open, signal) {
  /** @type {(event: DragEvent) => void} */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("replay-dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) open(file, file.name);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, follow, { signal });
}
