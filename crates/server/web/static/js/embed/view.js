// Draws an embedded match: its players, its board, a line of status and the viewer's commands.

import { createBoard } from "../boards/board.js";
import { currentBoardState } from "../boards/live.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/errors.js";
import { createClock } from "../match/clock.js";
import { outcomeOf, sideOf } from "../match/outcome.js";
import { createCommands } from "./commands.js";

/** @import {Boardhall} from "../../boardhall/client.js" */
/** @import {LiveMatch} from "../../boardhall/live-match.js" */

/** A second tap this soon is part of a double tap. */
const DOUBLE_TAP_MS = 350;

/**
 * @param {Boardhall} hall
 * @param {LiveMatch} live
 * @returns {HTMLElement[]}
 */
export function createView(hall, live) {
  const { game, options, seats, clock } = live.state;
  const status = h("p", { class: "embed-status", part: "status", role: "status" });
  const [top, bottom] = [h("div", { class: "embed-players" }), h("div", { class: "embed-players" })];
  const players = seats.map(({ seat }) => {
    const name = h("bdi", { class: "embed-name" });
    const side = h("span", { class: "embed-side" }, sideOf(live.state, seat));
    const time = clock && createClock(live, hall.socket, seat, () => {});
    time?.setAttribute("part", "clock");
    return { name, element: h("div", { class: "embed-player", part: "player" }, name, side, time) };
  });
  /** @type {string | null} a move on a board of small cells, which a second tap confirms */
  let proposed = null;
  let [problem, movedAt] = ["", -Infinity];

  /** @param {unknown} error */
  const report = (error) => {
    problem = `${messageOf(error)}.`;
    drawStatus();
  };
  const board = createBoard({
    game,
    options,
    onMove(move, isEasyToMiss) {
      // The computer can answer between the two halves of a double tap. Chess takes two taps, and has premoves.
      if (game !== "chess" && performance.now() - movedAt < DOUBLE_TAP_MS) return;
      proposed = isEasyToMiss && proposed !== move ? move : null;
      if (proposed) return draw();
      movedAt = performance.now();
      // A premove arrives in the middle of drawing, which must finish first.
      queueMicrotask(() => live.play(move).catch(report));
    },
  });
  board.element.setAttribute("part", "board");

  /** @returns {void} */
  function drawStatus() {
    const text = !hall.socket.isLive
      ? "Reconnecting…"
      : problem || (proposed ? "Tap it again to play there." : describe(live));
    if (status.textContent !== text) status.textContent = text;
  }

  /** @returns {void} */
  function draw() {
    const { seat, state } = live;
    for (const { seat: each, player } of state.seats) {
      players[each]?.name.replaceChildren(player?.name ?? "Free seat");
      players[each]?.element.classList.toggle("to-move", state.turn === each);
    }
    const own = players[seat ?? 0];
    fill(
      top,
      players.filter((each) => each !== own).map(({ element }) => element),
    );
    fill(bottom, own?.element);
    board.show({ ...currentBoardState(live), seat, proposed, flipped: game === "chess" && seat === 1 });
    drawStatus();
  }

  live.onChange((before, frame) => {
    // Chat and presence must not disturb a piece that is being dragged.
    if (frame && frame.type !== "snapshot" && live.state.seq === before.seq) return;
    if (live.state.seq !== before.seq) [problem, proposed] = ["", null];
    if (live.state.ply < before.ply) board.cancelPremove?.();
    draw();
  });
  hall.socket.on("liveness", drawStatus, live.signal);
  draw();
  return [top, board.element, bottom, status, createCommands(hall, live, report)];
}

/**
 * @param {LiveMatch} live
 * @returns {string}
 */
function describe({ state, seat, isOver }) {
  if (isOver) {
    const { headline, cause } = outcomeOf(state, seat);
    return `${headline}. ${cause}.`;
  }
  if (state.turn === null) return "Waiting for the players.";
  const last = state.moves.at(-1);
  const played = last ? `${sideOf(state, last.seat)} played ${last.notation}. ` : "";
  const offers = [
    ...state.offers.draw.slice(0, 1).map((asker) => ` ${sideOf(state, asker)} offers a draw.`),
    ...state.offers.takeback.slice(0, 1).map((asker) => ` ${sideOf(state, asker)} asks to take a move back.`),
  ];
  return played + (state.turn === seat ? "Your turn." : `${sideOf(state, state.turn)} to move.`) + offers.join("");
}
