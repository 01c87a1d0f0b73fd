// Builds a read-only text field with a Copy button.

import { h } from "./dom.js";
import { toast } from "./feedback.js";

/**
 * @param {string} text
 * @param {string} noun what it is, such as "Link"
 * @param {string} [label] for screen readers
 * @returns {HTMLElement}
 */
export function copyField(text, noun, label = noun) {
  const input = h("input", { value: text, readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  /** @returns {Promise<void>} */
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // The clipboard API is missing on plain HTTP, which is common on a local network.
      input.select();
      if (!document.execCommand("copy")) return toast(`The ${noun.toLowerCase()} is selected, for you to copy.`);
    }
    toast(`${noun} copied.`);
  };
  const copy = h("button", { class: "button primary", type: "button", onclick }, `Copy ${noun.toLowerCase()}`);
  return h("div", { class: "copy-field" }, input, copy);
}
