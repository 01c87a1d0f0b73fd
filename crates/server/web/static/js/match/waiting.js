// Builds the panel for a match that is waiting for players.

import { settingsText } from "../home/match-row.js";
import { post } from "../lib/api.js";
import { copyField } from "../lib/copy-field.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { requirePlayer } from "../shell/sign-in.js";
import { button } from "./controls.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @returns {Child[]}
 */
export function waitingPanel(state) {
  const { id, seats } = state.match;
  const free = seats.filter(({ player }) => !player);
  const invited = free.find((seat) => seat.invited)?.invited;
  const host = h("bdi", {}, seats.find(({ player }) => player)?.player?.name);
  /** @returns {Promise<void>} */
  const join = async () => {
    if (await requirePlayer()) await post(`/matches/${id}/join`).catch(toastError);
  };
  if (state.seat !== null) {
    const awaited = invited
      ? h("bdi", {}, invited.name)
      : seats.length === 2
        ? "an opponent"
        : `${free.length} more to join`;
    return [
      h("h2", {}, "Waiting for ", awaited),
      h(
        "p",
        { class: "muted" },
        invited
          ? "They have been invited. You can also send them this link."
          : "Send this link to someone you want to play.",
      ),
      copyField(`${location.origin}/m/${id}`, "Link", "Link to this game"),
      button("Cancel game", () => state.command("abort")),
    ];
  }
  const offered = h("p", {}, settingsText(state.match));
  if (invited && invited.id === session.player?.id) {
    const buttons = [button("Accept", join, "primary"), button("Decline", () => state.command("abort"))];
    return [h("h2", {}, host, " invites you to play"), offered, h("div", { class: "match-buttons" }, buttons)];
  }
  if (free.some((seat) => !seat.invited))
    return [h("h2", {}, host, " is looking for a game"), offered, button("Join game", join, "primary")];
  return [
    h("h2", {}, "Waiting for ", h("bdi", {}, invited?.name)),
    h("p", { class: "muted" }, "The seat is kept for them. You can stay and watch."),
    !session.player && button("Sign in", requirePlayer),
  ];
}
