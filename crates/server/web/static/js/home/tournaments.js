// Lists the tournaments that are being played or are about to be.

import { get } from "../lib/api.js";
import { tournamentRow } from "../tournaments/row.js";
import { listCard } from "./list-card.js";

const MOST_OF_EACH = 3;
const REFRESH_MS = 20_000;

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement} hidden while there are none
 */
export function currentTournaments(signal) {
  const card = listCard("Tournaments");
  const refresh = async () => {
    if (document.hidden) return;
    const reads = ["running", "scheduled"].map((status) =>
      get("/tournaments", { query: { status, limit: MOST_OF_EACH }, signal }),
    );
    const pages = await Promise.all(reads).catch(() => null);
    if (pages) card.show(pages.flatMap(({ items }) => items).map(tournamentRow));
  };
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return card.element;
}
