// Keeps a tap from acting on something that its maker did not see. For a moment after a control has appeared, moved
// or been pressed, taps do not reach it. Every page gets this without asking.

import { pagePath } from "./paths.js";

const CONTROLS = "button, a[href], summary, .board";
/** These are a board's own controls. The board stands for them in appearing and moving. */
const CELLS = "[data-column], [data-cell]";
/** Quick repeats of these are meant. */
const REPEATABLE = "[data-repeatable], .chess-board, input, select, textarea, label";
/** Longer than a double tap, and shorter than it takes to notice something and aim at it. */
const SETTLE_MS = 400;
const DOUBLE_TAP_MS = 300;
const MOVED_PX = 6;
const SAME_SPOT_PX = 20;

/** @typedef {{control: Element, name: string, x: number, y: number}} Place */

/** @type {Place[]} */
let places = [];
/** @type {Map<Element, Animation>} the controls that take no taps, each until its animation ends */
const settling = new Map();
/** @type {Set<Element>} those that have been settling at any time since the pointer went down */
let unseen = new Set();
let lastTap = { x: 0, y: 0, at: -Infinity };

/** @returns {void} */
export function startTapGuard() {
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(findChanges).observe(document.body, changes);
  // Whoever scrolls or resizes can see what moves.
  for (const type of ["scroll", "resize"]) addEventListener(type, () => (places = measure()), { capture: true });
  addEventListener(
    "pointerdown",
    () => (unseen = new Set([...settling.keys()].filter((control) => timeLeft(control) > 0))),
    { capture: true },
  );
  addEventListener("click", checkTap, { capture: true });
}

/** @returns {Place[]} the controls that can be tapped, which under a dialog are its own */
function measure() {
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return [...layer.querySelectorAll(CONTROLS)].flatMap((control) => {
    if (control.closest("[data-repeatable], .chess-promotion")) return [];
    const { x, y, width } = control.getBoundingClientRect();
    const row = control.closest("li")?.querySelector("a")?.href;
    const name = [
      control.closest("main") && pagePath(),
      row,
      control.parentElement?.getAttribute("aria-label"),
      control.textContent,
    ].join();
    return width > 0 ? [{ control, name, x, y }] : [];
  });
}

/**
 * A control that is drawn again, the same and in the same place, is not new.
 * @returns {void}
 */
function findChanges() {
  const before = places;
  const byControl = new Map(before.map((place) => [place.control, place]));
  places = measure();
  for (const { control, name, x, y } of places) {
    /** @type {(place: Place) => boolean} */
    const isHere = (place) => Math.hypot(place.x - x, place.y - y) < MOVED_PX;
    const earlier = byControl.get(control) ?? before.find((place) => place.name === name && isHere(place));
    if (!earlier || !isHere(earlier)) settle(control, SETTLE_MS);
    else if (earlier.control !== control) settle(control, timeLeft(earlier.control));
  }
}

/**
 * @param {Element} control
 * @param {number} ms
 * @returns {void}
 */
function settle(control, ms) {
  if (ms <= 0) return;

  // An animation sets no attribute, so code that compares elements finds this one unchanged.
  const animation = control.animate({ pointerEvents: ["none", "none"] }, ms);
  animation.onfinish = () => settling.get(control) === animation && settling.delete(control);
  settling.set(control, animation);
  unseen.add(control);
}

/**
 * @param {Element} control
 * @returns {number} milliseconds until it takes taps
 */
function timeLeft(control) {
  const { endTime = 0, localTime } = settling.get(control)?.effect?.getComputedTiming() ?? {};
  return Number(endTime) - Number(localTime ?? 0);
}

/**
 * Stops the second half of a double tap, and a press that began before its control was ready.
 * @param {MouseEvent} event
 * @returns {void}
 */
function checkTap(event) {
  const { target, clientX: x, clientY: y } = event;
  // Keys and assistive technology click without a pointer.
  if (event.detail === 0 || !(target instanceof Element) || target.closest(REPEATABLE)) return;
  const [control, now] = [target.closest(CONTROLS), performance.now()];
  // A tap that does nothing leaves the next one free.
  if (!control || target.closest("[aria-disabled=true]")) return;
  const isDouble = now - lastTap.at < DOUBLE_TAP_MS && Math.hypot(lastTap.x - x, lastTap.y - y) < SAME_SPOT_PX;
  if (isDouble || unseen.has(control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastTap = { x, y, at: now };
  settle(target.closest(CELLS) ?? control, SETTLE_MS);
}
