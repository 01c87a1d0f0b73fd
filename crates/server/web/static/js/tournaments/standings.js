// Shows a tournament's standings, and its podium.

import { button, labelled, redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { notice } from "../lib/feedback.js";
import { playerLink } from "../lib/format.js";
import { session } from "../lib/session.js";
import { badge } from "../pages/components.js";
import { managePlayer } from "./manage-player.js";
import { LINES_AT_A_TIME, liveTable, moreLines } from "./table.js";
import { pointsText, roundName } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Standing, Tournament} from "../lib/types.js" */
/** @import {TournamentState} from "./state.js" */

/** @typedef {{label: string, meaning?: string, isMinor?: boolean, cell: (line: Standing, tournament: Tournament) => Child}} Column */

/** @type {Column} */
const POINTS = { label: "Points", cell: ({ points }) => h("strong", {}, pointsText(points)) };
/** @type {Column} */
const SONNEBORN_BERGER = {
  label: "SB",
  meaning: "Sonneborn-Berger: the points of those beaten, and half those of the drawn",
  cell: (line) => line.tiebreaks.sonneborn_berger,
};
/** @type {Column} */
const WINS = { label: "Wins", isMinor: true, cell: (line) => line.tiebreaks.wins };
/** @type {Record<Tournament["format"] | "scheduled", Column[]>} */
const COLUMNS = {
  scheduled: [{ label: "Rating", cell: ({ rating }) => rating }],
  swiss: [
    POINTS,
    {
      label: "BH-1",
      meaning: "Buchholz Cut 1: the opponents' points, without the lowest",
      cell: (line) => line.tiebreaks.buchholz_cut1,
    },
    { label: "BH", meaning: "Buchholz: the opponents' points", isMinor: true, cell: (line) => line.tiebreaks.buchholz },
    { ...SONNEBORN_BERGER, isMinor: true },
    WINS,
  ],
  round_robin: [POINTS, SONNEBORN_BERGER, WINS],
  knockout: [
    {
      label: "Reached",
      cell: ({ tiebreaks: { round_reached = 1 } }, tournament) =>
        round_reached > (tournament.rounds ?? 0) ? "Winner" : roundName(tournament, round_reached),
    },
  ],
  arena: [
    {
      label: "Latest",
      isMinor: true,
      cell: ({ results }) =>
        results
          .slice(-10)
          .map(({ points }) => points)
          .join(" "),
    },
    { label: "Games", cell: ({ games }) => games },
    POINTS,
  ],
};

/**
 * @param {TournamentState} state
 * @param {{projectedLines?: number}} [settings] a projector shows so many, and no controls
 * @returns {HTMLElement}
 */
export function standingsView(state, { projectedLines } = {}) {
  const [table, empty] = [liveTable("Standings"), notice("Nobody has entered yet.")];
  state.wantedLines = projectedLines ?? LINES_AT_A_TIME;
  state.onChange(() => {
    const { tournament, standings } = state;
    const columns = COLUMNS[tournament.started_at ? tournament.format : "scheduled"].filter(
      ({ isMinor }) => !isMinor || !projectedLines,
    );
    const mayManage = state.isOrganiser && !tournament.ended_at && !projectedLines;
    /** @type {(column: Column) => string} */
    const classOf = ({ isMinor }) => (isMinor ? "number tournament-minor" : "number");
    /** @type {(line: Standing) => HTMLElement} */
    const row = (line) =>
      h(
        "tr",
        { class: line.player.id === session.player?.id && "pages-own" },
        h("td", { class: "number" }, tournament.started_at ? line.rank : line.seed),
        h(
          "td",
          { class: "pages-name" },
          playerLink(line.player),
          notes(line, tournament).flatMap((note) => [" ", note]),
        ),
        columns.map((column) => h("td", { class: classOf(column) }, column.cell(line, tournament))),
        mayManage &&
          h(
            "td",
            {},
            labelled(
              button("⋯", () => managePlayer(state, line.player.id), "small"),
              `Manage ${line.player.name}`,
            ),
          ),
      );
    const headings = [
      h("th", { class: "number" }, "#"),
      h("th", {}, "Player"),
      ...columns.map((column) =>
        h(
          "th",
          { class: classOf(column) },
          column.meaning ? h("abbr", { title: column.meaning }, column.label) : column.label,
        ),
      ),
      ...(mayManage ? [h("th", {}, h("span", { class: "visually-hidden" }, "Manage"))] : []),
    ];
    table.show(headings, standings.map(row));
    empty.hidden = standings.length > 0;
  });
  return h("div", { class: "stack" }, table.element, empty, !projectedLines && moreLines(state));
}

/**
 * @param {Standing} line
 * @param {Tournament} tournament
 * @returns {HTMLElement[]}
 */
function notes({ withdrawn, match_id, streak, byes }, { format, ended_at }) {
  if (ended_at) return [];
  const all = [
    match_id && h("a", { class: "badge accent", href: `/m/${match_id}` }, "Playing"),
    withdrawn && badge(format === "arena" && withdrawn === "player" ? "Paused" : "Withdrawn"),
    streak && badge("Streak"),
    ...byes.map(({ round }) => badge(`Bye in round ${round}`)),
  ];
  return all.flatMap((note) => note || []);
}

/**
 * @param {TournamentState} state
 * @returns {HTMLElement} hidden until there is a winner
 */
export function podium(state) {
  const list = h("ol", { class: "podium" });
  const element = h("section", { class: "card", "aria-label": "Podium" }, list);
  state.onChange(() => {
    const { winner, format } = state.tournament;
    const steps = [1, 2, 3].flatMap((rank) => {
      const lines = state.standings.filter((line) => line.rank === rank);
      const names = lines.map(({ player }) => h("span", { class: "pages-name" }, playerLink(player)));
      const step = h(
        "span",
        { class: "podium-step" },
        h("strong", {}, ["1st", "2nd", "3rd"][rank - 1]),
        format !== "knockout" && lines[0] && h("small", {}, ` ${pointsText(lines[0].points)}`),
      );
      return lines.length > 0 ? h("li", { "data-rank": rank }, names, step) : [];
    });
    element.hidden = !winner;
    redraw(list, winner && steps);
  });
  return element;
}
