// Shows the time that is left of a limit, or that has passed in a wait.

import { h } from "./dom.js";
import { socket } from "./socket.js";

/**
 * @param {number} moment by `performance.now()`
 * @param {"until" | "since"} [direction]
 * @returns {HTMLElement} it keeps itself up to date, and stands still while the server cannot be heard
 */
export function timeText(moment, direction = "until") {
  const element = h("span", { class: "number", "data-moment": Math.round(moment), "data-direction": direction });
  draw(element);
  return element;
}

/**
 * @param {HTMLElement} element
 * @returns {void}
 */
function draw(element) {
  const ahead = (Number(element.dataset.moment) - performance.now()) / 1000;
  const seconds = Math.max(0, element.dataset.direction === "since" ? Math.floor(-ahead) : Math.ceil(ahead));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  const text = parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
  if (element.textContent !== text) element.textContent = text;
}

setInterval(() => {
  if (socket.isLive) /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-moment]")).forEach(draw);
}, 250);
