// Lays out a tournament's page.

import { redraw } from "../lib/controls.js";
import { copyField } from "../lib/copy-field.js";
import { fill, h } from "../lib/dom.js";
import { hasCode } from "../lib/errors.js";
import { messageOf, notice } from "../lib/feedback.js";
import { pluralise } from "../lib/format.js";
import { PREFIX, SITE } from "../lib/paths.js";
import { setTitle } from "../shell/title.js";
import { bracketView } from "./bracket.js";
import { crosstableView } from "./crosstable.js";
import { entryPanel } from "./entry.js";
import { exportButtons, organiserPanel } from "./organiser.js";
import { pairingsView } from "./pairings.js";
import { podium, standingsView } from "./standings.js";
import { TournamentState, watchTournament } from "./state.js";
import { progressText, settingsText } from "./text.js";
import { topBoards } from "./top-boards.js";

/** @import {PageContext} from "../shell/router.js" */

const PROJECTED_LINES = 40;
const PAGE_TURN_MS = 8000;
const VIEWS = {
  standings: { label: "Standings", formats: ["swiss", "round_robin", "knockout", "arena"] },
  pairings: { label: "Pairings", formats: ["swiss", "round_robin", "knockout"] },
  crosstable: { label: "Crosstable", formats: ["swiss", "round_robin"] },
  bracket: { label: "Bracket", formats: ["knockout"] },
};

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function tournamentPage({ root, id, query, signal }) {
  /** @type {TournamentState | undefined} */
  let state;
  watchTournament(id, {
    signal,
    onFrame: (frame) => {
      if (state) return state.receive(frame);
      state = new TournamentState(frame, signal);
      fill(root, query.get("view") === "projector" ? layOutProjector(state) : layOut(state, query));
      state.read();
    },
    onError: (error) => {
      const [title, detail] = hasCode(error, "not_found", "invalid_request")
        ? ["There is no such tournament", "Check that the whole link was copied."]
        : ["This tournament could not be shown", messageOf(error)];
      fill(
        root,
        notice(h("h1", {}, title), h("p", {}, detail), h("a", { href: "/tournaments" }, "See the tournaments")),
      );
    },
  });
}

/**
 * @param {TournamentState} state
 * @param {URLSearchParams} query
 * @returns {HTMLElement}
 */
function layOut(state, query) {
  const { id, format } = state.tournament;
  const views = Object.entries(VIEWS).filter(([, { formats }]) => formats.includes(format));
  const shown = views.find(([name]) => name === query.get("view"))?.[0] ?? "standings";
  const tabs = views.map(([name, { label }]) =>
    h(
      "a",
      {
        class: "button small",
        href: `/t/${id}${name === "standings" ? "" : `?view=${name}`}`,
        "aria-current": name === shown && "page",
      },
      label,
    ),
  );
  const view =
    shown === "pairings"
      ? pairingsView(state, { round: Number(query.get("round")) || undefined })
      : shown === "crosstable"
        ? crosstableView(state)
        : shown === "bracket"
          ? bracketView(state)
          : standingsView(state);
  const link = h(
    "section",
    { class: "card stack", "aria-label": "Share" },
    copyField(`${SITE}/t/${id}`, "Link", "The tournament's link"),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button small", href: `/t/${id}?view=projector` }, "Projector view"),
      exportButtons(state),
    ),
  );
  return h(
    "div",
    { class: "tournament" },
    h(
      "div",
      { class: "stack tournament-head" },
      h("div", { class: "card stack" }, heading(state), entryPanel(state)),
      state.isOrganiser && organiserPanel(state),
    ),
    h(
      "div",
      { class: "stack tournament-main" },
      podium(state),
      h(
        "div",
        { class: "card stack" },
        tabs.length > 1 && h("nav", { class: "row", "aria-label": "Tournament" }, tabs),
        view,
      ),
    ),
    h("div", { class: "stack tournament-side" }, topBoards(state), link),
  );
}

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
function layOutProjector(state) {
  const { id, format, venue } = state.tournament;
  const joinAt = h("p", { class: "projector-link" }, `Join at ${location.host}${PREFIX}/tournaments`);
  const games =
    venue === "board" ? h("div", { class: "card" }, pairingsView(state, { isProjected: true })) : topBoards(state);
  const bracket = format === "knockout" && bracketView(state);
  const standings = standingsView(state, { projectedLines: PROJECTED_LINES });
  state.onChange(() => {
    const { status, entry, round } = state.tournament;
    joinAt.hidden = status !== "scheduled" || entry === "closed";
    if (venue === "board") games.hidden = status !== "running";
    if (bracket) [bracket.hidden, standings.hidden] = [round === 0, round > 0];
  });
  const leave = h("a", { class: "button small quiet", href: `/t/${id}` }, "Leave the projector view");
  const columns = h("div", { class: "projector-columns" }, h("div", { class: "card" }, bracket, standings), games);
  const element = h(
    "div",
    { class: "projector stack" },
    h("div", { class: "pages-heading" }, heading(state), joinAt, leave),
    podium(state),
    columns,
  );
  // Nobody is at the keyboard, so what does not fit is shown a screen at a time.
  const turnPage = setInterval(() => {
    const { scrollTop, clientHeight, scrollHeight } = element;
    element.scrollTo({
      top: scrollTop + clientHeight >= scrollHeight - 1 ? 0 : scrollTop + 0.85 * clientHeight,
      behavior: "smooth",
    });
  }, PAGE_TURN_MS);
  state.signal.addEventListener("abort", () => clearInterval(turnPage));
  return element;
}

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
function heading(state) {
  const element = h("div", { class: "tournament-heading" });
  state.onChange(() => {
    const { tournament, receivedAt } = state;
    setTitle(tournament.name);
    redraw(
      element,
      h("h1", {}, h("bdi", {}, tournament.name)),
      h("p", { class: "muted" }, `${settingsText(tournament)} · ${pluralise(tournament.entrants, "player")}`),
      h("p", { class: "tournament-progress" }, progressText(tournament, receivedAt)),
    );
  });
  return element;
}
