// Shows a count of unread messages, because the chat is far below the board on a small screen.

import { pluralise } from "../lib/format.js";
import { session } from "../lib/session.js";
import { button } from "../lib/controls.js";

/** @import {MatchState} from "./state.js" */

/**
 * @param {MatchState} state
 * @param {HTMLElement} log it is hidden while the chat is muted
 * @returns {HTMLElement}
 */
export function unreadButton(state, log) {
  let unread = 0;
  let isInView = false;
  const open = () => {
    log.scrollIntoView({ block: "center" });
    log.focus({ preventScroll: true });
  };
  const element = button("", open, "primary small match-unread");
  /** @type {(count: number) => void} */
  const show = (count) => {
    unread = count;
    element.hidden = count === 0;
    element.textContent = `Chat ${count}`;
    element.setAttribute("aria-label", pluralise(count, "new message"));
  };
  const observer = new IntersectionObserver(
    (changes) => {
      isInView = (changes.at(-1)?.intersectionRatio ?? 0) >= 0.9;
      if (isInView) show(0);
    },
    { threshold: 0.9 },
  );
  observer.observe(log);
  state.signal.addEventListener("abort", () => observer.disconnect());
  state.onChange((_, frame) => {
    if (frame?.type === "chat" && frame.player.id !== session.player?.id && !isInView && !log.hidden) show(unread + 1);
  });
  show(0);
  return element;
}
