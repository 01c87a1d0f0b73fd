// Shows one seat's player, presence and clock.

import { sideIcon } from "../boards/icons.js";
import { h } from "../lib/dom.js";
import { playerLink, signed } from "../lib/format.js";
import { socket } from "../lib/socket.js";
import { createClock } from "./clock.js";
import { sideOf } from "./outcome.js";
import { redraw } from "../lib/controls.js";
import { sound } from "../lib/sounds.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Match} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @param {number} seat
 * @returns {HTMLElement}
 */
export function createPlayer(state, seat) {
  const identity = h("div", { class: "match-identity" });
  const element = h(
    "div",
    { class: "match-player", role: "group", "aria-label": sideOf(state.match, seat) },
    h("span", { class: "match-icon", "aria-hidden": "true" }, sideIcon(state.match.game, seat)),
    identity,
    state.match.clock && createClock(state, socket, seat, () => seat === state.seat && sound("low")),
  );
  /** @returns {void} */
  const draw = () => {
    element.classList.toggle("to-move", state.match.turn === seat);
    redraw(identity, describe(state.match, seat));
  };
  state.onChange(draw);
  draw();
  return element;
}

/**
 * @param {Match} match
 * @param {number} seat
 * @returns {Child[]}
 */
function describe(match, seat) {
  const { player, invited, connected, out } = match.seats[seat] ?? {};
  if (!player) {
    const name = invited ? h("bdi", {}, invited.name) : "Free seat";
    return [
      h("div", { class: "match-name muted" }, name),
      h("div", { class: "match-details" }, invited ? "Invited" : sideOf(match, seat)),
    ];
  }
  const change = match.result?.rating_changes?.[seat];
  const checksLeft = match.position.match(/ (\d)\+(\d) /)?.[seat + 1];
  const presence = connected ? "Here" : "Away";
  return [
    h(
      "div",
      { class: "match-name" },
      player.bot_level ? h("span", {}, player.name) : playerLink(player),
      h("span", {
        class: `match-presence${connected ? " here" : ""}`,
        role: "img",
        "aria-label": presence,
        title: presence,
      }),
    ),
    h(
      "div",
      { class: "match-details" },
      h("span", {}, player.bot_level ? "Built-in bot" : [player.bot && "Bot ", player.rating]),
      change !== undefined && h("b", { class: change < 0 ? "match-loss" : "match-gain" }, signed(change)),
      checksLeft && h("span", {}, `${checksLeft} ${checksLeft === "1" ? "check" : "checks"} to go`),
      out && h("b", {}, "Out"),
      match.turn === seat && h("b", { class: "match-gain" }, "To move"),
    ),
  ];
}
