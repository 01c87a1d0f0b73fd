// Shows a list that is fetched a page at a time.

import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { announce, load, notice } from "../lib/feedback.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Page} from "../lib/types.js" */

const PAGE_SIZE = 20;

/**
 * @template T
 * @typedef {object} Listing
 * @property {(pagination: {limit: number, cursor: string | null}) => Promise<Page<T>>} read
 * @property {(item: T) => HTMLElement} row
 * @property {HTMLElement} rows the element that takes them
 * @property {HTMLElement} [frame] what is shown, if more than `rows`
 * @property {() => Child[] | Promise<Child[]>} empty
 */

/**
 * Each list has its own element, so a slow response for an earlier filter cannot overwrite a later one.
 * @template T
 * @param {Listing<T>} listing
 * @returns {HTMLElement}
 */
export function pagedList({ read, row, rows, frame = rows, empty }) {
  const element = h("div", { class: "stack" });
  const more = button("Show more", showMore, "pages-more");
  /** @type {string | null} */
  let cursor = null;

  /** @returns {Promise<HTMLElement[]>} the rows added */
  async function addPage() {
    const page = await read({ limit: PAGE_SIZE, cursor });
    const added = page.items.map((item) => row(item));
    rows.append(...added);
    cursor = page.next_cursor;
    more.hidden = cursor === null;
    return added;
  }

  /** @returns {Promise<void>} */
  async function showMore() {
    const added = await addPage();
    added[0]?.querySelector("a")?.focus();
    announce(`${added.length} more shown`);
  }

  fill(rows);
  load(element, async () => ((await addPage()).length > 0 ? [frame, more] : notice(...(await empty()))));
  return element;
}
