// Shows a knockout's bracket.

import { redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { loading, notice } from "../lib/feedback.js";
import { playerLink } from "../lib/format.js";
import { pointsText, roundName } from "./text.js";

/** @import {Pairing, PlayerRef, Round} from "../lib/types.js" */
/** @import {TournamentState} from "./state.js" */

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
export function bracketView(state) {
  const element = h("div", { class: "bracket", role: "region", "aria-label": "Bracket", tabindex: 0 });
  /** @type {(count: number) => number[]} */
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  state.wantedRounds = () => upTo(state.tournament.round);
  state.onChange(() => {
    const { tournament, rounds } = state;
    const total = tournament.rounds ?? 0;
    if (tournament.round === 0) return redraw(element, notice("The bracket is drawn at the start."));
    if (rounds.size === 0) return redraw(element, loading());
    const columns = upTo(total).map((number) => {
      const ties = upTo(2 ** (total - number)).map((place) => tie(rounds.get(number), place));
      return h("div", {}, h("h2", {}, roundName(tournament, number)), h("ol", { class: "pages-list" }, ties));
    });
    redraw(element, columns);
  });
  return element;
}

/**
 * @param {Round | undefined} round
 * @param {number} place from 1, at the top
 * @returns {HTMLElement}
 */
function tie(round, place) {
  const players = round?.bracket.slice(2 * place - 2, 2 * place) ?? [null, null];
  const pairing = round?.boards.find((board) => board.players.some(({ id }) => id === players[0]?.id));
  const [absent, latest] = [round ? "Bye" : "To be decided", pairing?.match_ids.at(-1)];
  /** @type {(player: PlayerRef | null) => HTMLElement} */
  const side = (player) => {
    if (!player) return h("p", { class: "muted" }, absent);
    const { score, isThrough } = standingIn(pairing, player);
    return h(
      "p",
      { class: isThrough && "bracket-winner" },
      h("span", { class: "pages-name" }, playerLink(player)),
      latest ? h("a", { href: `/m/${latest}` }, score) : score,
      isThrough && h("span", { class: "visually-hidden" }, " (won)"),
    );
  };
  return h("li", {}, players.map(side));
}

/**
 * @param {Pairing | undefined} pairing
 * @param {PlayerRef} player
 * @returns {{score: string, isThrough: boolean}}
 */
function standingIn(pairing, player) {
  if (!pairing) return { score: "", isThrough: false };
  const seat = pairing.players.findIndex(({ id }) => id === player.id);
  const wins = seat === 0 ? ["1-0", "+-"] : ["0-1", "-+"];
  return {
    score: pairing.match_ids.length > 0 ? pointsText(pairing.score[seat] ?? 0) : "",
    isThrough: wins.includes(pairing.outcome ?? ""),
  };
}
