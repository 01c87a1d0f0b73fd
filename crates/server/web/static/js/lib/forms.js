// Builds forms and dialogs.

import { h } from "./dom.js";
import { messageOf } from "./feedback.js";

/** @import {Child} from "./dom.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @returns {HTMLElement}
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * Builds a form that ignores a second submit while busy, and shows errors above its last child.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit gets the named controls' values
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(submit, ...children) {
  const errorText = h("p", { class: "form-error", role: "alert" });
  const element = h("form", { class: "stack" }, children.slice(0, -1), errorText, children.at(-1));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    errorText.textContent = "";
    try {
      await submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
    } catch (error) {
      errorText.textContent = messageOf(error);
      errorText.scrollIntoView({ block: "nearest" });
    }
    element.ariaBusy = null;
  });
  return element;
}

/**
 * Opens a modal dialog, which closes with `close(value)`, on Escape, or when the page changes.
 * @template T
 * @param {string} title
 * @param {(close: (value?: T) => void) => Child | Child[]} render
 * @returns {Promise<T | undefined>}
 */
export function dialog(title, render) {
  return new Promise((resolve) => {
    /** @param {T} [value] */
    const close = (value) => {
      resolve(value);
      element.close();
      element.remove();
    };
    const content = h("div", { class: "stack" }, h("h2", {}, title), render(close));
    const element = h("dialog", { "aria-label": title, onclose: () => close() }, content);
    document.body.appendChild(element).showModal();
  });
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb on the button that goes ahead
 * @returns {Promise<boolean>}
 */
export async function confirmAction(question, consequence, verb) {
  const choice = await dialog(question, (close) => [
    h("p", {}, consequence),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button", type: "button", onclick: () => close() }, "Cancel"),
      h("button", { class: "button danger", type: "button", onclick: () => close(true) }, verb),
    ),
  ]);
  return choice === true;
}
