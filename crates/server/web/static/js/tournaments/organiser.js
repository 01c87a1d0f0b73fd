// Builds the organiser's controls: starting, pairing, entering players, changing settings, ending and exporting.

import { select } from "../home/option-fields.js";
import { staffToken } from "../lib/roles.js";
import { post } from "../lib/api.js";
import { button, redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { hasCode, isTransient, messageOf } from "../lib/errors.js";
import { confirmAction, field, formDialog } from "../lib/forms.js";
import { takesEntries } from "./entry.js";
import { PACES, nameField, readStart, startField } from "./new-tournament.js";

/** @import {TournamentState} from "./state.js" */

const ENTRY_PATIENCE_MS = 10_000;

/**
 * @param {TournamentState} state
 * @returns {HTMLElement}
 */
export function organiserPanel(state) {
  const element = h("section", { class: "card row tournament-tools", "aria-label": "Organiser" });
  /** @type {(path: string, question: string, consequence: string, verb: string) => () => Promise<unknown>} */
  const end = (path, question, consequence, verb) => async () =>
    (await confirmAction(question, consequence, verb)) && state.organise("POST", path);
  state.onChange(() => {
    const { status, format, round, rounds, venue, ended_at } = state.tournament;
    const hasNextRound = status === "running" && format !== "arena" && round < (rounds ?? 0);
    element.hidden = Boolean(ended_at);
    redraw(
      element,
      status === "scheduled" && button("Start", () => state.organise("POST", "/start"), "primary"),
      hasNextRound && button(`Pair round ${round + 1}`, () => state.organise("POST", "/rounds"), "primary"),
      takesEntries(state.tournament) && button("Enter players", () => enterPlayers(state)),
      button("Settings", () => changeSettings(state)),
      status === "running" &&
        button(
          "Finish early",
          end(
            "/finish",
            "Finish the tournament now?",
            "The standings stay as they are. Games in progress do not count.",
            "Finish",
          ),
        ),
      button(
        "Call off",
        end(
          "/cancel",
          "Call the tournament off?",
          "It will have no winner, and games in progress are aborted.",
          "Call it off",
        ),
      ),
      status === "scheduled" &&
        venue === "online" &&
        format !== "arena" &&
        h("small", { class: "muted" }, "Withdraw absent players before you start, or they forfeit their first games."),
    );
  });
  return element;
}

/**
 * @param {TournamentState} state
 * @returns {HTMLElement[]}
 */
export function exportButtons({ tournament: { id, game, format, venue } }) {
  /** @type {(kind: string, path: string) => HTMLElement} */
  const save = (kind, path) =>
    button(
      `Save ${kind.toUpperCase()}`,
      () => download(`/tournaments/${id}/${path}`, `boardhall-${id}.${kind}`),
      "small",
    );
  const [hasGames, hasCrosstable] = [
    game === "chess" && venue === "online",
    format === "swiss" || format === "round_robin",
  ];
  return [
    save("csv", "standings.csv"),
    ...(hasGames ? [save("pgn", "pgn")] : []),
    ...(hasCrosstable ? [save("trf", "trf")] : []),
  ];
}

/**
 * The names that were refused stay in the box.
 * @param {TournamentState} state
 * @returns {Promise<void>}
 */
async function enterPlayers(state) {
  const box = h("textarea", { rows: 6, required: true, autocapitalize: "off", spellcheck: "false" });
  const options = { token: staffToken(), retryForMs: ENTRY_PATIENCE_MS };
  const enter = async () => {
    /** @type {[string, string][]} */
    const refused = [];
    for (const player of box.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)) {
      await post(`/tournaments/${state.tournament.id}/join`, { player }, options).catch((error) => {
        if (isTransient(error)) throw error;
        refused.push([player, hasCode(error, "not_found") ? "Nobody here has that name" : messageOf(error)]);
      });
    }
    box.value = refused.map(([player]) => player).join("\n");
    if (refused.length > 0)
      throw new Error(`Not entered: ${refused.map(([player, why]) => `${player} (${why})`).join("; ")}`);
  };
  await formDialog(
    "Enter players",
    "Enter",
    enter,
    field("Names", box, "One on each line. Each needs an account here."),
  );
}

/**
 * @param {TournamentState} state
 * @returns {Promise<void>}
 */
async function changeSettings(state) {
  const { name, format, rounds, round, status, pace, round_gap_ms } = state.tournament;
  await formDialog(
    "Settings",
    "Save",
    (values) =>
      state.organise("PATCH", "", {
        ...values,
        rounds: values.rounds && Number(values.rounds),
        round_gap_ms: values.round_gap_ms && Number(values.round_gap_ms) * 1000,
        starts_at: readStart(values.starts_at),
      }),
    nameField(name),
    format === "swiss" &&
      field(
        "Rounds",
        h("input", { name: "rounds", type: "number", value: rounds, min: Math.max(round, 1), max: 30, required: true }),
      ),
    format !== "arena" && field("Further rounds", Object.assign(select(PACES, pace), { name: "pace" })),
    format !== "arena" &&
      field(
        "Seconds between rounds",
        h("input", {
          name: "round_gap_ms",
          type: "number",
          min: 0,
          value: Math.round(round_gap_ms / 1000),
          required: true,
        }),
      ),
    status === "scheduled" && startField("Leave it empty to keep the start as it is."),
  );
}
