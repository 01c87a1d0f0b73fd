// Shows who has scored what against whom: by round in a Swiss, and by opponent in a round robin.

import { h } from "../lib/dom.js";
import { notice } from "../lib/feedback.js";
import { playerLink } from "../lib/format.js";
import { session } from "../lib/session.js";
import { LINES_AT_A_TIME, liveTable, moreLines } from "./table.js";
import { pointsText } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Standing} from "../lib/types.js" */
/** @import {TournamentState} from "./state.js" */

/** @typedef {Standing["results"][number]} RoundResult */

const KEYS = {
  swiss:
    "Each round has the result, and then the opponent's number. A dot marks a game in which the player moved first.",
  round_robin: "Each cell has the row's results against the player with that number.",
};

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
export function crosstableView(state) {
  const [table, empty] = [liveTable("Crosstable"), notice("No round has been paired yet.")];
  const isSwiss = state.tournament.format === "swiss";
  const key = h("p", { class: "muted pages-small" }, KEYS[isSwiss ? "swiss" : "round_robin"], " + and – are forfeits.");
  state.wantedLines = LINES_AT_A_TIME;
  state.onChange(() => {
    const { round, entrants } = state.tournament;
    const columns = Array.from({ length: isSwiss ? round : entrants }, (_, index) => index + 1);
    /** @type {(line: Standing, column: number) => HTMLElement} */
    const cell = ({ results, seed }, column) =>
      isSwiss
        ? h("td", {}, roundCell(results[column - 1]))
        : h(
            "td",
            { class: seed === column && "tournament-self" },
            results
              .filter(({ opponent }) => opponent === column)
              .map(resultText)
              .join(" "),
          );
    const lines = isSwiss ? state.standings : state.standings.sort((one, other) => one.seed - other.seed);
    const rows = lines.map((line) =>
      h(
        "tr",
        { class: line.player.id === session.player?.id && "pages-own" },
        h("td", { class: "number" }, line.seed),
        h("td", { class: "pages-name" }, playerLink(line.player)),
        columns.map((column) => cell(line, column)),
        h("td", { class: "number" }, h("strong", {}, pointsText(line.points))),
      ),
    );
    const headings = [
      h("th", { class: "number" }, "No."),
      h("th", {}, "Player"),
      ...columns.map((column) => h("th", {}, isSwiss ? `R${column}` : column)),
      h("th", { class: "number" }, "Points"),
    ];
    table.show(headings, round > 0 ? rows : []);
    [empty.hidden, key.hidden] = [round > 0, round === 0];
  });
  return h("div", { class: "stack tournament-crosstable" }, table.element, empty, key, moreLines(state));
}

/**
 * @param {RoundResult | undefined} result
 * @returns {Child[]}
 */
function roundCell(result) {
  if (!result) return [];
  const against = typeof result.opponent === "number" ? `${result.seat === 0 ? "•" : ""}${result.opponent}` : "bye";
  return [resultText(result), " ", h("small", { class: "muted" }, against)];
}

/**
 * @param {RoundResult} result
 * @returns {string}
 */
function resultText({ points, played, opponent }) {
  if (typeof points !== "number") return "…";
  return played || typeof opponent !== "number" ? pointsText(points) : points > 0 ? "+" : "–";
}
