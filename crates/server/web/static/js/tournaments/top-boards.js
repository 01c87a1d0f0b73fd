// Shows the leaders' games as small live boards.

import { get } from "../lib/api.js";
import { syncChildren } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { preview } from "../shell/match-preview.js";

/** @import {Preview} from "../shell/match-preview.js" */
/** @import {TournamentState} from "./state.js" */

/**
 * @param {TournamentState} state
 * @returns {HTMLElement} hidden while no game is being played
 */
export function topBoards(state) {
  const list = h("ul", { class: "home-boards" });
  const element = h(
    "section",
    { class: "card", "aria-label": "Top boards", hidden: true },
    h("h2", {}, "Top boards"),
    list,
  );
  /** @type {Map<string, Preview | null>} null while it is being read */
  const previews = new Map();

  const draw = () => {
    // Reading one's own game would count as being at its board.
    const wanted = state.signal.aborted ? [] : state.tournament.top_matches.filter((id) => id !== state.own?.match_id);
    for (const [id, shown] of previews) {
      if (wanted.includes(id)) continue;
      shown?.stop.abort();
      previews.delete(id);
    }
    wanted.filter((id) => !previews.has(id)).forEach(open);
    syncChildren(
      list,
      [...previews.values()].flatMap((shown) => shown?.element ?? []),
    );
    element.hidden = wanted.length === 0;
  };
  /** @param {string} id */
  const open = async (id) => {
    previews.set(id, null);
    const match = await get(`/matches/${id}`, { signal: state.signal }).catch(() => null);
    if (previews.get(id) !== null) return;
    if (!match) return void previews.delete(id);
    previews.set(id, preview(match));
    draw();
  };
  state.onChange(draw);
  state.signal.addEventListener("abort", draw);
  return element;
}
