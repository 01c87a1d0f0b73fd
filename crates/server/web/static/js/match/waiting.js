// Builds the panel for a match that is waiting for players.

import { SITE } from "../lib/paths.js";
import { settingsText } from "../shell/match-row.js";
import { get, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { copyField } from "../lib/copy-field.js";
import { h } from "../lib/dom.js";
import { awaitsPresence, isInvited } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { notifyButton } from "../shell/attention.js";
import { requirePlayer } from "../shell/sign-in.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {PlayerRef} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

const CHECK_ONLINE_MS = 5000;

/**
 * @param {MatchState} state
 * @returns {() => Child[]} builds the panel as the match now stands
 */
export function waitingPanel(state) {
  const presence = presenceNote(state);
  return () => (state.seat === null ? forVisitor(state) : forPlayer(state, presence));
}

/**
 * @param {MatchState} state
 * @returns {PlayerRef | undefined} the one whom the viewer is waiting for, if it is someone in particular
 */
function awaitedPlayer({ match, seat }) {
  const absent = awaitsPresence(match) ? match.seats.find((each) => each.seat !== seat && !each.connected) : undefined;
  return absent?.player ?? match.seats.find(({ invited }) => invited)?.invited ?? undefined;
}

/**
 * @param {MatchState} state
 * @returns {HTMLElement} it keeps saying whether the awaited player is online
 */
function presenceNote(state) {
  const element = h("p", { class: "muted" });
  let timer = 0;
  const check = async () => {
    clearTimeout(timer);
    const player = state.seat !== null && state.match.status === "waiting" && awaitedPlayer(state);
    if (!player || state.signal.aborted) return void (element.textContent = "");
    timer = setTimeout(check, CHECK_ONLINE_MS);
    const found = await get(`/players/${player.id}`).catch(() => null);
    if (found)
      element.textContent = found.online
        ? "They are online, and have been told."
        : "They are offline, and will be told when they come back.";
  };
  state.onChange((before) => before.seq !== state.match.seq && check());
  check();
  return element;
}

/**
 * @param {MatchState} state
 * @param {HTMLElement} presence
 * @returns {Child[]}
 */
function forPlayer(state, presence) {
  const { match, seat } = state;
  const [player, free] = [awaitedPlayer(state), match.seats.filter((each) => !each.player).length];
  const awaited = player
    ? h("bdi", {}, player.name)
    : match.seats.length === 2
      ? "an opponent"
      : `${free} more to join`;
  const mayLeave = !match.seats[seat ?? 0]?.creator && match.seats.length - free > 1;
  return [
    h("h2", {}, "Waiting for ", awaited),
    presence,
    match.wait_for_players && h("p", { class: "muted" }, "The game starts once everyone is looking at this page."),
    free > 0 && !player && h("p", { class: "muted" }, "Send this link to someone you want to play."),
    free > 0 && copyField(`${SITE}/m/${match.id}`, "Link", "Link to this game"),
    notifyButton(),
    mayLeave
      ? button("Leave", () => post(`/matches/${match.id}/leave`))
      : button("Cancel game", () => state.command("abort")),
  ];
}

/**
 * @param {MatchState} state
 * @returns {Child[]}
 */
function forVisitor(state) {
  const { match } = state;
  const hostSeat = match.seats.find(({ creator }) => creator) ?? match.seats.find(({ player }) => player);
  const host = h("bdi", {}, hostSeat?.player?.name);
  // A link can name the seat that it is for.
  const wanted = new URLSearchParams(location.search).get("seat");
  const seat = match.seats.find((each) => String(each.seat) === wanted && !each.player && !each.invited)?.seat;
  const join = async () => (await requirePlayer()) && post(`/matches/${match.id}/join`, { seat });
  const offered = [
    h("p", {}, settingsText(match)),
    match.wait_for_players &&
      !hostSeat?.connected &&
      h("p", { class: "muted" }, "They are not at the board. The game starts once you both are."),
  ];
  if (isInvited(match)) {
    const buttons = [button("Accept", join, "primary"), button("Decline", () => state.command("abort"))];
    return [h("h2", {}, host, " invites you to play"), ...offered, h("div", { class: "match-buttons" }, buttons)];
  }
  if (match.seats.some(({ player, invited }) => !player && !invited))
    return [
      h("h2", {}, hostSeat ? [host, " is looking for a game"] : "This game is open to anyone"),
      ...offered,
      button("Join game", join, "primary"),
    ];
  return [
    h("h2", {}, "Waiting for ", h("bdi", {}, awaitedPlayer(state)?.name ?? "the players")),
    h("p", { class: "muted" }, "The seat is kept for them. You can stay and watch."),
    !session.player && button("Sign in", requirePlayer),
  ];
}
