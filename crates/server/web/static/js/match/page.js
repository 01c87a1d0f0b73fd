// Lays out the match page for players and spectators.

import { hasCode } from "../lib/errors.js";
import { fill, h } from "../lib/dom.js";
import { messageOf, notice } from "../lib/feedback.js";
import { refreshSession, session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { navigate } from "../shell/router.js";
import { createInfo } from "./info.js";
import { createChat } from "./chat.js";
import { startAnnouncements } from "./announcements.js";
import { MatchState } from "./state.js";
import { createStatusPanel } from "./status-panel.js";
import { createPlayer } from "./players.js";
import { createBoardView } from "./board-view.js";

/** @import {ChatMessage} from "../lib/types.js" */
/** @import {PageContext} from "../shell/router.js" */

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function matchPage({ root, id, signal }) {
  /** @type {MatchState | undefined} */
  let state;
  // A game must not start for a tab that nobody is looking at.
  const isAway = () =>
    document.hidden && (!state || (state.match.status === "waiting" && state.match.wait_for_players));
  let wasAway = isAway();
  const updatePresence = () => {
    if (wasAway === isAway()) return;
    wasAway = !wasAway;
    socket.resync(id.toLowerCase());
  };
  document.addEventListener("visibilitychange", updatePresence, { signal });
  socket.watch(id, {
    signal,
    get isPassive() {
      return wasAway;
    },
    onFrame: (frame) => {
      if (state) return state.receive(frame);
      if (frame.type !== "snapshot") return;
      state = new MatchState(frame, signal);
      fill(root, layOut(state, frame.chat));
      startAnnouncements(state);
      handleMatchEnd(state);

      state.onChange(updatePresence);
      updatePresence();
    },
    onError: (error) => {
      const [title, detail] = hasCode(error, "not_found", "invalid_request")
        ? ["There is no such game", "Check that the whole link was copied."]
        : ["This game could not be shown", messageOf(error)];
      fill(root, notice(h("h1", {}, title), h("p", {}, detail), h("a", { href: "/" }, "Go to the hall")));
    },
  });
}

/**
 * @param {MatchState} state
 * @param {ChatMessage[]} chat
 * @returns {HTMLElement}
 */
function layOut(state, chat) {
  let isFlipped = false;
  /** @returns {number} the seat at the bottom */
  const bottomSeat = () => ((state.seat ?? 0) + Number(isFlipped)) % state.match.seats.length;
  const boardView = createBoardView(state, () => state.match.game === "chess" && bottomSeat() === 1);
  const players = state.match.seats.map(({ seat }) => createPlayer(state, seat));
  const { element: chatPanel, unread } = createChat(state, chat);
  const top = h("div", { class: "match-top" });
  const bottom = h("div", { class: "match-bottom" });
  const frame = h("div", { class: "match-board" }, boardView.board);

  /** @returns {void} */
  const placePlayers = () => {
    const inTurn = [...players.slice(bottomSeat()), ...players.slice(0, bottomSeat())];
    fill(top, inTurn.slice(1, 3), unread);
    fill(bottom, inTurn[0], inTurn.slice(3));
  };
  /** @returns {void} */
  const flip = () => {
    isFlipped = !isFlipped;
    placePlayers();
    boardView.draw();
  };
  const sidebar = h(
    "div",
    { class: "match-sidebar card" },
    createStatusPanel(state),
    h("div", { class: "match-moves" }, boardView.moves),
  );
  const element = h(
    "div",
    { class: state.match.seats.length > 2 ? "match many-seats" : "match", "data-status": state.match.status },
    createInfo(state, flip),
    top,
    frame,
    bottom,
    sidebar,
    chatPanel,
  );
  state.onChange(() => {
    element.dataset.status = state.match.status;
    if (bottom.firstChild !== players[bottomSeat()]) placePlayers();
  });
  placePlayers();
  boardView.draw();
  frame.style.setProperty("--aspect", boardView.board.style.getPropertyValue("--aspect") || "1");
  return element;
}

/**
 * @param {MatchState} state
 * @returns {void}
 */
function handleMatchEnd(state) {
  state.onChange((before) => {
    const { result, rematch_id } = state.match;
    // Only a new rematch is followed, so that the old game can still be opened. A spectator may be studying it.
    const isStudying = state.seat === null && state.viewedPly !== null;
    if (rematch_id && !before.rematch_id && !isStudying) navigate(`/m/${rematch_id}`);
    if (state.seat === null) return;
    const isRenamed = state.match.seats[state.seat]?.player?.name !== session.player?.name;
    if (isRenamed || (result?.rating_changes && !before.result)) refreshSession();
  });
}
