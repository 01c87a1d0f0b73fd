// Builds the small components that these pages share.

import { h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function panel(title, ...content) {
  return h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), content);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
export function badge(text) {
  return h("span", { class: "badge" }, text);
}

/**
 * A provisional rating has a question mark, which screen readers hear as the word.
 * @param {{rating: number, provisional: boolean}} rating
 * @returns {Child[]}
 */
export function ratingText({ rating, provisional }) {
  if (!provisional) return [rating];
  return [
    rating,
    h("span", { title: "Provisional", "aria-hidden": "true" }, "?"),
    h("span", { class: "visually-hidden" }, " provisional"),
  ];
}
