// Builds forms and dialogs.

import { button, labelled, whileBusy } from "./controls.js";
import { h } from "./dom.js";
import { BoardhallError, explain } from "./errors.js";
import { messageOf } from "./feedback.js";
import { pageSignal, within } from "./scope.js";

/** @import {Child} from "./dom.js" */

let lastErrorId = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control its `name` is the request's field, so that an error about that shows beside it
 * @param {string} [hint]
 * @returns {HTMLElement}
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * Builds a form that ignores a second submit while busy. An error shows beside its field, or above the last child.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit gets the named controls' values
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(submit, ...children) {
  const errorText = h("p", { class: "form-error", role: "alert", id: `error-${++lastErrorId}` });
  const element = h("form", { class: "stack" }, children.slice(0, -1), errorText, children.at(-1));
  const send = () => {
    errorText.textContent = "";
    for (const control of element.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
    return submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  };
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(element, send).catch((error) => showError(element, errorText, error));
  });
  return element;
}

/**
 * @param {HTMLFormElement} element
 * @param {HTMLElement} errorText
 * @param {unknown} error
 * @returns {void}
 */
function showError(element, errorText, error) {
  const name = error instanceof BoardhallError && explain(error).field;
  const control = name ? element.querySelector(`[name="${name}"]`) : null;
  const label = control?.closest("fieldset") ?? control?.closest("label");
  errorText.textContent = messageOf(error);
  if (control instanceof HTMLElement && label) {
    // Fields that share a row share the place below it.
    const row = label.closest(".field-row");
    if (row) errorText.prepend(`${label.firstElementChild?.textContent}: `);
    (row ?? label).after(errorText);
    control.closest("details")?.setAttribute("open", "");
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", errorText.id);
    control.focus();
  } else if (element.lastElementChild !== errorText) element.lastElementChild?.before(errorText);
  errorText.scrollIntoView({ block: "nearest" });
}

/**
 * Opens a modal dialog. It closes with `close(value)`, its Close button or Escape, and when its page or account ends.
 * @template T
 * @param {string} title
 * @param {(close: (value?: T) => void, closed: AbortSignal) => Child | Child[]} render
 * @param {AbortSignal} [until] closes it too, for a question that can stop making sense
 * @returns {Promise<T | undefined>}
 */
export function dialog(title, render, until) {
  return new Promise((resolve) => {
    const open = within(pageSignal(), until);
    if (open.signal.aborted) return resolve(undefined);
    /** @param {T} [value] */
    const close = (value) => {
      resolve(value);
      open.abort();
      element.close();
      element.remove();
    };
    const content = h("div", { class: "stack" }, h("h2", {}, title), render(close, open.signal));
    // It comes last, so that the focus starts on the content.
    const dismiss = labelled(
      button("×", () => close(), "quiet dialog-close"),
      "Close",
    );
    const element = h("dialog", { "aria-label": title, onclose: () => close() }, content, dismiss);
    open.signal.addEventListener("abort", () => close());
    document.body.appendChild(element).showModal();
  });
}

/**
 * Opens a form in a dialog, which stays open until `submit` succeeds.
 * @template T
 * @param {string} title
 * @param {string} verb on the button that submits
 * @param {(values: Record<string, string>, closed: AbortSignal) => Promise<T>} submit
 * @param {...Child} fields
 * @returns {Promise<T | undefined>}
 */
export function formDialog(title, verb, submit, ...fields) {
  return dialog(title, (close, closed) => {
    const actions = h(
      "div",
      { class: "actions" },
      button("Cancel", () => close()),
      h("button", { class: "button primary" }, verb),
    );
    return form(async (values) => close(await submit(values, closed)), ...fields, actions);
  });
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb on the button that goes ahead
 * @param {AbortSignal} [until]
 * @returns {Promise<boolean>}
 */
export async function confirmAction(question, consequence, verb, until) {
  const choice = await dialog(
    question,
    (close) => [
      h("p", {}, consequence),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => close()),
        button(verb, () => close(true), "danger"),
      ),
    ],
    until,
  );
  return choice === true;
}
