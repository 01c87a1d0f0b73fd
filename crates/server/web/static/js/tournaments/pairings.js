// Shows a round's pairings, which the organiser can print and enter results in.

import { button, labelled, redraw } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { loading, notice } from "../lib/feedback.js";
import { playerLink, pluralise } from "../lib/format.js";
import { confirmAction, dialog, form } from "../lib/forms.js";
import { session } from "../lib/session.js";
import { OUTCOMES, pointsText, roundName } from "./text.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Outcome, Pairing, Round} from "../lib/types.js" */
/** @import {TournamentState} from "./state.js" */

/**
 * @param {TournamentState} state
 * @param {{round?: number, isProjected?: boolean}} settings without `round`, it follows the latest
 * @returns {HTMLElement}
 */
export function pairingsView(state, { round: chosen, isProjected = false }) {
  const [heading, status, list] = [
    h("div", { class: "pages-heading" }),
    h("div"),
    h("ol", { class: "pages-list pairings" }),
  ];
  const shown = () => Math.min(chosen && chosen > 0 ? Math.floor(chosen) : Infinity, state.tournament.round);
  const others = state.wantedRounds;
  state.wantedRounds = () => [...new Set([...others(), shown()])].filter((round) => round > 0);
  state.onChange(() => {
    const [{ tournament }, number] = [state, shown()];
    const round = state.rounds.get(number);
    /** @type {(to: number, label: string) => HTMLElement | false} */
    const turn = (to, label) =>
      to >= 1 &&
      to <= tournament.round &&
      h(
        "a",
        {
          class: "button small",
          href: `/t/${tournament.id}?view=pairings${to < tournament.round ? `&round=${to}` : ""}`,
        },
        label,
      );
    const tools = h(
      "div",
      { class: "row" },
      turn(number - 1, "Earlier"),
      turn(number + 1, "Later"),
      button("Print", () => print(), "small"),
      isUndoable(state, number) &&
        round?.boards.every(({ outcome }) => !/\d/.test(outcome ?? "")) &&
        button(
          "Take the round back",
          async () =>
            (await confirmAction(
              "Take the round back?",
              "You can then correct a result or the field, and pair it again.",
              "Take it back",
            )) && state.organise("DELETE", `/rounds/${state.tournament.round}`),
          "small",
        ),
    );
    const mayEnter = state.isOrganiser && !isProjected && tournament.status !== "cancelled";
    redraw(heading, number > 0 && [h("h2", {}, roundName(tournament, number)), !isProjected && tools]);
    const sides = h(
      "small",
      { class: "muted" },
      `The player on the left ${tournament.game === "chess" ? "has White" : "moves first"}${tournament.format === "knockout" ? " in the first game" : ""}.`,
    );
    redraw(status, number === 0 ? notice("No round has been paired yet.") : round ? sides : loading());
    redraw(
      list,
      round && [
        ...round.boards.map((pairing) => boardRow(state, number, pairing, mayEnter)),
        ...round.byes.map((bye) => byeRow(state, bye)),
      ],
    );
  });
  return h("section", { class: "stack", "aria-label": "Pairings" }, heading, status, list);
}

/**
 * @param {TournamentState} state
 * @param {number} round
 * @param {Pairing} pairing
 * @param {boolean} mayEnter
 * @returns {HTMLElement}
 */
function boardRow(state, round, pairing, mayEnter) {
  const { board, players, outcome, match_ids, score } = pairing;
  const [first, second] = players.map((player) => h("span", { class: "pages-name" }, playerLink(player)));
  const text = outcome
    ? OUTCOMES[outcome]
    : match_ids.length > 1
      ? score.map(pointsText).join("–")
      : match_ids.length > 0
        ? "Playing"
        : "";
  const result = match_ids.length > 0 ? h("a", { href: `/m/${match_ids.at(-1)}` }, text) : text;
  return h(
    "li",
    { class: players.some(({ id }) => id === session.player?.id) && "pages-own", "data-round": round },
    h("span", { class: "number muted" }, board),
    first,
    h("span", { class: "pairings-result" }, result),
    second,
    mayEnter &&
      h(
        "div",
        { class: "pairings-entry", role: "group", "aria-label": `Result of board ${board}` },
        resultButtons(state, round, pairing),
      ),
  );
}

/**
 * @param {TournamentState} state
 * @param {Round["byes"][number]} bye
 * @returns {HTMLElement}
 */
function byeRow({ tournament }, { player, points }) {
  const worth =
    tournament.format === "knockout" ? "goes through" : points === 0.5 ? "half a point" : pluralise(points, "point");
  return h(
    "li",
    {},
    h("span"),
    h("span", { class: "pages-name" }, playerLink(player)),
    h("span", { class: "pairings-result muted" }, "Bye"),
    h("span", { class: "muted" }, worth),
  );
}

/**
 * Over the board, one tap enters a result. Anything rarer is in a dialog.
 * @param {TournamentState} state
 * @param {number} round
 * @param {Pairing} pairing
 * @returns {HTMLElement[]}
 */
function resultButtons(state, round, { board, outcome, players, match_ids }) {
  const { venue, format } = state.tournament;
  const [first, second] = players.map(({ name }) => name);
  /** @type {[Outcome, string][]} */
  const all = [
    ["1-0", `${first} won`],
    ["1/2", "Draw"],
    ["0-1", `${second} won`],
    ["+-", `${first} won by forfeit`],
    ["-+", `${second} won by forfeit`],
    ["--", "Both forfeited"],
  ];
  const choices = all.filter(([value]) => value !== "1/2" || format !== "knockout");
  /** @type {(value: Outcome) => Promise<void>} */
  const enter = (value) => state.organise("PUT", `/rounds/${round}/boards/${board}`, { outcome: value });
  const choose = () =>
    dialog(`Result of board ${board}`, (close) => [
      match_ids.length > 0 &&
        h("p", { class: "muted" }, outcome ? "Ratings stay as they are." : "This stops the game that is being played."),
      outcome && round < state.tournament.round && h("p", {}, "Later rounds have been paired, and stay as they are."),
      outcome &&
        isUndoable(state, round) &&
        form(
          () => state.organise("DELETE", `/rounds/${round}/boards/${board}`).then(() => close()),
          h("button", { class: "button" }, "Clear the result"),
        ),
      ...choices.map(([value, label]) =>
        form(
          () => enter(value).then(() => close()),
          h("button", { class: "button", "aria-pressed": String(value === outcome) }, label),
        ),
      ),
    ]);
  if (venue === "online") return [button("Set result", choose, "small quiet")];
  const quick = choices
    .filter(([value]) => /\d/.test(value))
    .map(([value]) => {
      const element = button(OUTCOMES[value], () => enter(value));
      element.setAttribute("aria-pressed", String(value === outcome));
      return element;
    });
  return [...quick, labelled(button("⋯", choose), "More results")];
}

/**
 * @param {TournamentState} state
 * @param {number} round
 * @returns {boolean}
 */
function isUndoable({ isOrganiser, tournament }, round) {
  return isOrganiser && tournament.venue === "board" && tournament.status === "running" && round === tournament.round;
}
