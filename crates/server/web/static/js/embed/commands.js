// The buttons under an embedded board.

import { fill, h } from "../lib/dom.js";
import { isRealTime } from "../lib/format.js";

/** @import {Boardhall} from "../../boardhall/client.js" */
/** @import {LiveMatch} from "../../boardhall/live-match.js" */

/** Buttons that have just appeared ignore a tap, which was meant for what was there before. */
const SETTLE_MS = 400;

/**
 * @param {Boardhall} hall
 * @param {LiveMatch} live
 * @param {(error: unknown) => void} report
 * @returns {HTMLElement}
 */
export function createCommands(hall, live, report) {
  const element = h("div", { class: "embed-commands", part: "commands" });
  let [shown, shownAt, isResigning, isBusy] = ["", -Infinity, false, false];

  /** @returns {Record<string, () => unknown>} by label */
  function available() {
    const { seat, state } = live;
    if (seat === null) {
      const mayJoin = hall.token && state.status === "waiting" && state.seats.some(({ player }) => !player);
      return mayJoin ? { Join: () => hall.request("POST", "/matches/{id}/join", { path: { id: live.id } }) } : {};
    }
    if (!live.isPlaying) return {};
    if (isResigning) return { "Play on": () => (isResigning = false), "Yes, resign": () => live.resign() };
    /** @type {Record<string, () => unknown>} */
    const commands = { Resign: () => (isResigning = true) };
    const { draw: drawers, takeback } = state.offers;
    if (drawers.includes(seat)) commands["Withdraw the offer"] = () => live.decline("draw");
    else if (drawers.length === 0) commands["Offer a draw"] = () => live.offer("draw");
    else
      Object.assign(commands, {
        "Decline the draw": () => live.decline("draw"),
        "Accept the draw": () => live.offer("draw"),
      });
    if (takeback.length > 0 && !takeback.includes(seat))
      Object.assign(commands, {
        "Refuse the takeback": () => live.decline("takeback"),
        "Allow the takeback": () => live.offer("takeback"),
      });
    // The server says why, if it is too soon for either claim.
    if (state.options.draws === "claim") commands["Claim a draw"] = () => live.claim("draw");
    if (isRealTime(state.clock) && state.turn !== seat && state.seats[state.turn ?? seat]?.connected === false)
      commands["Claim the win"] = () => live.claim("win");
    return commands;
  }

  /**
   * @param {() => unknown} act
   * @returns {Promise<void>}
   */
  async function run(act) {
    if (isBusy || performance.now() - shownAt < SETTLE_MS) return;
    isBusy = true;
    await Promise.resolve(act()).catch(report);
    isBusy = false;
    draw();
  }

  /** @returns {void} */
  function draw() {
    const commands = Object.entries(available());
    const labels = commands.map(([label]) => label).join();
    if (labels === shown) return;
    [shown, shownAt] = [labels, performance.now()];
    const hadFocus = element.matches(":focus-within");
    fill(
      element,
      commands.map(([label, act]) =>
        h("button", { class: "button", part: "button", type: "button", onclick: () => run(act) }, label),
      ),
    );
    if (hadFocus) element.querySelector("button")?.focus({ preventScroll: true });
  }

  live.onChange(draw);
  draw();
  return element;
}
