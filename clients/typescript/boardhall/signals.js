// Helpers for abort signals. Older browsers have no `AbortSignal.any`.

/**
 * Returns a controller that also aborts when any of these signals does. Aborting it lets go of them.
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

/**
 * @param {number} ms
 * @param {AbortSignal} [signal] ends the wait early, with its reason as the error
 * @returns {Promise<void>}
 */
export async function sleep(ms, signal) {
  const waiting = within(signal);
  const timer = setTimeout(() => waiting.abort(), ms);
  if (!waiting.signal.aborted) await new Promise((resolve) => waiting.signal.addEventListener("abort", resolve));
  clearTimeout(timer);
  signal?.throwIfAborted();
}
