// Provides the grid that every board shares. It has one tab stop, or the role of an image if it is not playable.

import { focusNear, fill, h } from "../lib/dom.js";

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** A finger cannot be sure of hitting a narrower cell. */
const SMALL_CELL_PX = 34;

/** Styles size a board's details by its width, which they could otherwise get only from a container query. */
const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    /** @type {HTMLElement} */ (target).style.setProperty("--percent", `${contentRect.width / 100}px`);
    target.classList.toggle("roomy", contentRect.width >= 220);
  }
});

/**
 * @param {MouseEvent} click on a cell
 * @returns {boolean} whether a pointer made it, on a cell so small that it may have meant the next
 */
export function isEasyToMiss({ detail, currentTarget }) {
  return detail > 0 && currentTarget instanceof HTMLElement && currentTarget.offsetWidth < SMALL_CELL_PX;
}

export class Grid {
  /** @type {HTMLElement[][]} */
  #rows = [];
  /** @type {HTMLElement | undefined} */
  #tabStop;
  #playable;
  #body;

  /**
   * @param {string} className
   * @param {string} label
   * @param {boolean} playable
   */
  constructor(className, label, playable) {
    this.#playable = playable;
    this.#body = h("div", { class: "board-grid", role: playable ? "grid" : "img", "aria-label": label });
    this.element = h("div", { class: `board ${className}`, style: { "--aspect": 1 } }, this.#body);
    widths.observe(this.element);
    if (!playable) return;
    this.#body.addEventListener("keydown", (event) => this.#onKeyDown(event));
    // A mouse leaves the focus alone, so that the arrow keys go on stepping through the moves.
    this.#body.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Lays the cells out. Enter and Space click the focused one.
   * @param {HTMLElement[][]} rows
   * @param {HTMLElement} [start] where the keyboard enters; the middle by default
   * @returns {void}
   */
  setCells(rows, start) {
    const cells = rows.flat();
    const focused = cells.find((cell) => cell === focusNear(this.#body));
    this.#rows = rows;
    fill(
      this.#body,
      rows.map((row) => h("div", { class: "board-row", role: this.#playable && "row" }, row)),
    );
    if (!this.#playable) return;
    for (const cell of cells) {
      cell.setAttribute("role", "gridcell");
      cell.tabIndex = -1;
    }
    this.#setTabStop(focused ?? start ?? cells[Math.floor(cells.length / 2)]);
    focused?.focus();
  }

  /**
   * @param {number} rows
   * @param {number} columns
   * @returns {void}
   */
  setSize(rows, columns) {
    for (const [name, value] of Object.entries({ rows, columns, aspect: columns / rows })) {
      this.element.style.setProperty(`--${name}`, String(value));
    }
  }

  /**
   * Numbers a playable board's rows and columns from 0, as its moves do.
   * @param {number} rows none if 0
   * @param {number} columns
   * @returns {void}
   */
  showCoordinates(rows, columns) {
    if (!this.#playable || columns === 0) return;
    /** @type {(count: number, axis: string) => HTMLElement} */
    const numbers = (count, axis) =>
      h(
        "div",
        { class: `board-numbers ${axis}`, "aria-hidden": "true" },
        Array.from({ length: count }, (_, number) => h("span", {}, number)),
      );
    this.element.classList.add("numbered");
    this.element.append(numbers(rows, "rows"), numbers(columns, "columns"));
  }

  /**
   * @param {HTMLElement} cell
   * @param {Record<string, string | boolean>} states ARIA attributes without their prefix
   * @returns {void}
   */
  describe(cell, states) {
    if (!this.#playable) return;
    for (const [name, value] of Object.entries(states)) cell.setAttribute(`aria-${name}`, String(value));
  }

  /** @param {HTMLElement | undefined} cell */
  #setTabStop(cell) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    if (cell) cell.tabIndex = 0;
    this.#tabStop = cell;
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const cell = /** @type {HTMLElement} */ (event.target);
    const step = STEPS[event.key];
    if (step) {
      const row = this.#rows.findIndex((cells) => cells.includes(cell));
      const column = this.#rows[row]?.indexOf(cell) ?? 0;
      this.#setTabStop(nearest(nearest(this.#rows, row + step[0]) ?? [], column + step[1]));
      this.#tabStop?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) cell.click();
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} index
 * @returns {T | undefined}
 */
function nearest(items, index) {
  return items[Math.max(0, Math.min(items.length - 1, index))];
}
