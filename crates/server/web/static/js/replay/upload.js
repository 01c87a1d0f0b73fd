// Accepts a PGN that is pasted, chosen as a file or dropped.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";

/** @typedef {(file: Blob, name: string) => Promise<void>} Open */

const EXAMPLE = '[White "Ada"]\n[Black "Grace"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5';

/**
 * @param {Open} open
 * @param {HTMLElement} errorText where an error is shown
 * @returns {HTMLElement}
 */
export function uploadForm(open, errorText) {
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
    // Clearing the input lets the user choose the same file again after fixing it.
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
    { class: "card stack replay-upload", onsubmit },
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
    errorText,
    h("button", { class: "button primary" }, "Replay"),
  );
}

/**
 * Accepts a file dropped anywhere in the window, and highlights `root` while one is dragged over it.
 * @param {HTMLElement} root
 * @param {Open} open
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function acceptDrops(root, open, signal) {
  /** @type {(event: DragEvent) => void} */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("replay-dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) open(file, file.name);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, onDrag, { signal });
}
