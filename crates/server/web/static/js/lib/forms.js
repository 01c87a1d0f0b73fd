// Forms and dialogs.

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
 * A form that submits once at a time, and shows a refusal above its last child.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit gets the named controls' values
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(submit, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h("form", { class: "stack" }, children.slice(0, -1), problem, children.at(-1));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    problem.textContent = "";
    try {
      await submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: "nearest" });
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
export async function confirmed(question, consequence, verb) {
  const answer = await dialog(question, (close) => [
    h("p", {}, consequence),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button", type: "button", onclick: () => close() }, "Cancel"),
      h("button", { class: "button danger", type: "button", onclick: () => close(true) }, verb),
    ),
  ]);
  return answer === true;
}
