// Builds the organiser's dialog for one entrant: withdrawing, bringing back and byes.

import { select } from "../home/option-fields.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dialog, field, form } from "../lib/forms.js";
import { takesEntries } from "./entry.js";

/** @import {TournamentState} from "./state.js" */

/**
 * @param {TournamentState} state
 * @param {string} player an id
 * @returns {Promise<void>}
 */
export async function managePlayer(state, player) {
  const { tournament } = state;
  const line = state.standings.find((each) => each.player.id === player);
  if (!line) return;
  const toCome = tournament.format === "swiss" ? (tournament.rounds ?? 0) - tournament.round : 0;
  const rounds = select(
    Array.from({ length: toCome }, (_, index) => String(tournament.round + index + 1)).map((round) => [round, round]),
  );
  const points = select([
    ["0.5", "Half a point"],
    ["0", "No point"],
  ]);
  await dialog(line.player.name, (close) => {
    /** @type {(method: string, path: string, body?: object) => Promise<void>} */
    const act = (method, path, body) => state.organise(method, path, body).then(() => close());
    const giveBye = form(
      () => act("PUT", `/rounds/${rounds.value}/byes/${player}`, { points: Number(points.value) }),
      h("div", { class: "field-row" }, field("Round", rounds), field("Worth", points)),
      h("button", { class: "button" }, "Give a bye"),
    );
    const presence = line.withdrawn
      ? form(() => act("POST", "/join", { player }), h("button", { class: "button" }, "Bring back"))
      : form(
          () => act("POST", "/withdraw", { player }),
          !takesEntries(tournament) &&
            h("p", {}, "If withdrawn, they forfeit the games that are paired while they are away."),
          h("button", { class: "button danger" }, "Withdraw"),
        );
    return [
      ...line.byes.map(({ round }) =>
        button(`Take back the bye in round ${round}`, () => act("DELETE", `/rounds/${round}/byes/${player}`)),
      ),
      toCome > 0 && !line.withdrawn && giveBye,
      presence,
    ];
  });
}
