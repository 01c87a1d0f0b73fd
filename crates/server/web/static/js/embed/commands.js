// The buttons under an embedded board.

import { fill, h } from "../lib/dom.js";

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
    const resign = { Resign: () => (isResigning = true) };
    if (state.offers.draw.includes(seat)) return { ...resign, "Withdraw the offer": () => live.decline("draw") };
    if (state.offers.draw.length === 0) return { ...resign, "Offer a draw": () => live.offer("draw") };
    return { ...resign, Decline: () => live.decline("draw"), "Accept the draw": () => live.offer("draw") };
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
