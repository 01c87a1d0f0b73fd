// On a small screen the chat is far below the board, so a button tells of what was said there.

import { session } from "../lib/session.js";
import { button } from "./parts.js";

/** @import {Feed} from "./feed.js" */

/**
 * @param {Feed} feed
 * @param {HTMLElement} log it is hidden while the chat is muted
 * @returns {HTMLElement}
 */
export function unreadButton(feed, log) {
  let unread = 0;
  let isInView = false;
  const open = () => {
    log.scrollIntoView({ block: "center" });
    log.focus({ preventScroll: true });
  };
  const element = button("", open, "primary match-unread");
  /** @type {(count: number) => void} */
  const show = (count) => {
    unread = count;
    element.hidden = count === 0;
    element.textContent = `${count} new ${count === 1 ? "message" : "messages"}`;
  };
  const watcher = new IntersectionObserver(
    (changes) => {
      isInView = (changes.at(-1)?.intersectionRatio ?? 0) >= 0.9;
      if (isInView) show(0);
    },
    { threshold: 0.9 },
  );
  watcher.observe(log);
  feed.signal.addEventListener("abort", () => watcher.disconnect());
  feed.onChange((_, frame) => {
    if (frame?.type === "chat" && frame.player.id !== session.player?.id && !isInView && !log.hidden) show(unread + 1);
  });
  show(0);
  return element;
}
