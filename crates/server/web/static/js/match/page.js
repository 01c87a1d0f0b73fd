// A match's page, for its players and for anyone watching.

import { hasCode } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { messageOf, notice } from "../lib/feedback.js";
import { session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { navigate } from "../shell/router.js";
import { createAbout } from "./about.js";
import { createChat } from "./chat.js";
import { startCues } from "./cues.js";
import { Feed } from "./feed.js";
import { createPanel } from "./panel.js";
import { createPlayer } from "./players.js";
import { createStage } from "./stage.js";

/** @import {ChatMessage} from "../lib/types.js" */
/** @import {Visit} from "../shell/router.js" */

/**
 * @param {Visit} visit
 * @returns {void}
 */
export default function matchPage({ root, id, signal }) {
  /** @type {Feed | undefined} */
  let feed;
  socket.watch(id, {
    signal,
    onFrame: (frame) => {
      if (feed) return feed.receive(frame);
      if (frame.type !== "snapshot") return;
      feed = new Feed(frame, signal);
      fill(root, layOut(feed, frame.chat));
      startCues(feed);
      followEnding(feed);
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
 * @param {Feed} feed
 * @param {ChatMessage[]} chat
 * @returns {HTMLElement}
 */
function layOut(feed, chat) {
  let isTurned = false;
  /** @returns {number} the seat at the bottom */
  const nearSeat = () => ((feed.seat ?? 0) + Number(isTurned)) % feed.match.seats.length;
  const stage = createStage(feed, () => feed.match.game === "chess" && nearSeat() === 1);
  const players = feed.match.seats.map(({ seat }) => createPlayer(feed, seat));
  const far = h("div", { class: "match-far" });
  const near = h("div", { class: "match-near" });
  const frame = h("div", { class: "match-board" }, stage.board);

  /** @returns {void} */
  const seatPlayers = () => {
    const inTurn = [...players.slice(nearSeat()), ...players.slice(0, nearSeat())];
    fill(far, inTurn.slice(1, 3));
    fill(near, inTurn[0], inTurn.slice(3));
  };
  /** @returns {void} */
  const flip = () => {
    isTurned = !isTurned;
    seatPlayers();
    stage.draw();
  };
  const desk = h(
    "div",
    { class: "match-desk card" },
    createPanel(feed),
    h("div", { class: "match-moves" }, stage.moves),
  );
  const element = h(
    "div",
    { class: "match", "data-status": feed.match.status },
    createAbout(feed, flip),
    far,
    frame,
    near,
    desk,
    createChat(feed, chat),
  );
  feed.onChange(() => {
    element.dataset.status = feed.match.status;
    if (near.firstChild !== players[nearSeat()]) seatPlayers();
  });
  seatPlayers();
  stage.draw();
  frame.style.setProperty("--aspect", stage.board.style.getPropertyValue("--aspect") || "1");
  return element;
}

/**
 * @param {Feed} feed
 * @returns {void}
 */
function followEnding(feed) {
  feed.onChange((before) => {
    const { result, rematch_id } = feed.match;
    if (feed.seat === null) return;
    if (result?.rating_changes && !before.result) session.refresh().catch(() => {});
    // Only as it appears, so that the old game can still be opened.
    if (rematch_id && !before.rematch_id) navigate(`/m/${rematch_id}`);
  });
}
