// A match that still has a seat to fill.

import { terms } from "../home/match-row.js";
import { post } from "../lib/api.js";
import { toCopy } from "../lib/copy.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { requirePlayer } from "../shell/entry.js";
import { button } from "./parts.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Feed} from "./feed.js" */

/**
 * @param {Feed} feed
 * @returns {Child[]}
 */
export function waitingPanel(feed) {
  const { id, seats } = feed.match;
  const free = seats.filter(({ player }) => !player);
  const invited = free.find((seat) => seat.invited)?.invited;
  const host = h("bdi", {}, seats.find(({ player }) => player)?.player?.name);
  /** @returns {Promise<void>} */
  const join = async () => {
    if (await requirePlayer()) await post(`/matches/${id}/join`).catch(toastError);
  };
  if (feed.seat !== null) {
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
      toCopy(`${location.origin}/m/${id}`, "Link", "Link to this game"),
      button("Cancel game", () => feed.command("abort")),
    ];
  }
  const offered = h("p", {}, terms(feed.match));
  if (invited && invited.id === session.player?.id) {
    const answers = [button("Accept", join, "primary"), button("Decline", () => feed.command("abort"))];
    return [h("h2", {}, host, " invites you to play"), offered, h("div", { class: "match-buttons" }, answers)];
  }
  if (free.some((seat) => !seat.invited))
    return [h("h2", {}, host, " is looking for a game"), offered, button("Join game", join, "primary")];
  return [
    h("h2", {}, "Waiting for ", h("bdi", {}, invited?.name)),
    h("p", { class: "muted" }, "The seat is kept for them. You can stay and watch."),
    !session.player && button("Sign in", requirePlayer),
  ];
}
