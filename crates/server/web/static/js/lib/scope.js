// Says how long things last. Whatever belongs to a page ends when that is left, or when the account changes.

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

/**
 * Returns a controller that also aborts when any of these signals does.
 * @param {...(AbortSignal | undefined)} parents
 * @returns {AbortController}
 */
export function within(...parents) {
  const controller = new AbortController();
  for (const parent of parents) {
    if (parent?.aborted) controller.abort();
    parent?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  }
  return controller;
}
