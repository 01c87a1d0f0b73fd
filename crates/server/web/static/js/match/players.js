// A seat's strip: who sits there, whether they are here, and their clock.

import { sideToken } from "../boards/token.js";
import { h } from "../lib/dom.js";
import { playerLink, signed } from "../lib/words.js";
import { createClock } from "./clock.js";
import { sideOf } from "./outcome.js";
import { redraw } from "./parts.js";
import { sound } from "./sounds.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Match} from "../lib/types.js" */
/** @import {Feed} from "./feed.js" */

/**
 * @param {Feed} feed
 * @param {number} seat
 * @returns {HTMLElement}
 */
export function createPlayer(feed, seat) {
  const who = h("div", { class: "match-who" });
  const element = h(
    "div",
    { class: "match-player", role: "group", "aria-label": sideOf(feed.match, seat) },
    h("span", { class: "match-token", "aria-hidden": "true" }, sideToken(feed.match.game, seat)),
    who,
    feed.match.clock && createClock(feed, seat, () => seat === feed.seat && sound("low")),
  );
  /** @returns {void} */
  const draw = () => {
    element.classList.toggle("to-move", feed.match.turn === seat);
    redraw(who, describe(feed.match, seat));
  };
  feed.onChange(draw);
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
      h("div", { class: "match-facts" }, invited ? "Invited" : sideOf(match, seat)),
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
      { class: "match-facts" },
      h("span", {}, player.bot_level ? "Built-in bot" : [player.bot && "Bot ", player.rating]),
      change !== undefined && h("b", { class: change < 0 ? "match-loss" : "match-gain" }, signed(change)),
      checksLeft && h("span", {}, `${checksLeft} ${checksLeft === "1" ? "check" : "checks"} to go`),
      out && h("b", {}, "Out"),
      match.turn === seat && h("b", { class: "match-gain" }, "To move"),
    ),
  ];
}
