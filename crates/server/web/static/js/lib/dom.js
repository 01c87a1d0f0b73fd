// Builds DOM elements. Strings only ever become text nodes, so users' text is never parsed as markup.

import { withPrefix } from "./paths.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | Record<string, string | number> | ((event: any) => unknown)} Attribute */

/**
 * Creates an element. Event attributes take functions, `style` takes an object, and false or null omits an attribute.
 * A path in `href` or `src` is from the site's root.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * Creates an SVG element in the same way as `h`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 * @returns {void}
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Returns one of the elements that index.html declares.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, Attribute>} attributes
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    // The Content-Security-Policy forbids the style attribute, but not its properties.
    else if (typeof value === "object")
      for (const [key, to] of Object.entries(value)) element.style.setProperty(key, String(to));
    else if (name === "href" || name === "src") element.setAttribute(name, withPrefix(String(value)));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Node} node
 * @returns {Element | null} what has the focus in the node's own tree, which is a shadow root for an embedded board
 */
export function focusNear(node) {
  const root = node.getRootNode();
  return (root instanceof ShadowRoot ? root : document).activeElement;
}
