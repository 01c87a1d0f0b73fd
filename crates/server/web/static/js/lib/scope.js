// Says how long things last. Whatever belongs to a page ends when that is left, or when the account changes.

export { within } from "../../boardhall/signals.js";

let page = new AbortController();

/** @returns {AbortSignal} the present page's */
export function pageSignal() {
  return page.signal;
}

/** @returns {AbortSignal} the next page's */
export function endPage() {
  const ending = page;
  page = new AbortController();
  ending.abort();
  return page.signal;
}
