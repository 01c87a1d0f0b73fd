// Shows a rating's history as a line chart and as a table.

import { h, svg } from "../lib/dom.js";
import { pluralise } from "../lib/format.js";

/** @typedef {{match_id: string, rating: number, at: string, unlisted?: boolean}} Point */
/** @typedef {{start: number, lowest: number, highest: number, games: number}} Span all of a rating's games */

const GRID_STEPS = [10, 25, 50, 100, 250, 500, 1000, 2500];
const MAX_GRID_GAPS = 4;
const MAX_DOTS = 30;

/**
 * @param {string} title
 * @param {Point[]} points the latest games, oldest first, and at least one
 * @param {Span} span
 * @param {boolean} isOwn whether the viewer played them, and so may open the unlisted ones
 * @returns {HTMLElement[]}
 */
export function ratingChart(title, points, { start, lowest, highest, games }, isOwn) {
  const isWhole = points.length >= games;
  const ratings = [...(isWhole ? [start] : []), ...points.map((point) => point.rating)];
  const shown = `${isWhole ? "" : "the last "}${pluralise(points.length, "rated game")}`;
  const summary = `${title} over ${shown}: from ${ratings[0]} to ${ratings.at(-1)}`;
  const dates = new Set([points[0], points.at(-1)].map((point) => point && dateOf(point)));
  return [
    h("div", { class: "pages-chart" }, plot(ratings, gridFor(Math.min(...ratings), Math.max(...ratings)), summary)),
    h(
      "p",
      { class: "muted pages-small" },
      `Shows ${shown}, ${[...dates].join(" to ")}. Highest ever ${highest}, lowest ${lowest}.`,
    ),
    h("details", {}, h("summary", {}, "Show as a table"), table(title, points, isOwn)),
  ];
}

/**
 * Returns round numbers that enclose the ratings.
 * @param {number} lowest
 * @param {number} highest
 * @returns {number[]}
 */
function gridFor(lowest, highest) {
  const step = GRID_STEPS.find((size) => size * MAX_GRID_GAPS >= highest - lowest) ?? highest - lowest;
  const first = Math.ceil(lowest / step) - 1;
  const last = Math.floor(highest / step) + 1;
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * Coordinates are percentages, so the chart fits any width while its text keeps its size.
 * @param {number[]} ratings
 * @param {number[]} grid
 * @param {string} summary
 * @returns {SVGElement}
 */
function plot(ratings, grid, summary) {
  const [bottom, top] = [Math.min(...grid), Math.max(...grid)];
  /** @type {(rating: number) => number} */
  const heightOf = (rating) => (100 * (top - rating)) / (top - bottom);
  const coordinates = ratings.map((rating, index) => ({
    x: ratings.length > 1 ? (100 * index) / (ratings.length - 1) : 50,
    y: heightOf(rating),
  }));
  const line = coordinates.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg(
    "svg",
    { role: "img", "aria-label": summary },
    grid.flatMap((rating) => {
      const y = `${heightOf(rating)}%`;
      return [svg("line", { x1: 0, x2: "100%", y1: y, y2: y }), svg("text", { x: -8, y }, rating)];
    }),
    ratings.length > 1 &&
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `0,100 ${line} 100,100` }),
        svg("polyline", { points: line }),
      ),
    (coordinates.length > MAX_DOTS ? coordinates.slice(-1) : coordinates).map(({ x, y }) =>
      svg("circle", { cx: `${x}%`, cy: `${y}%`, r: 3.5 }),
    ),
  );
}

/**
 * @param {string} title
 * @param {Point[]} points
 * @param {boolean} isOwn
 * @returns {HTMLElement}
 */
function table(title, points, isOwn) {
  /** @type {(point: Point) => HTMLElement} */
  const row = (point) => {
    const time = new Date(point.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h(
      "tr",
      {},
      h("td", {}, isOwn || !point.unlisted ? h("a", { href: `/m/${point.match_id}` }, time) : `${time}, private`),
      h("td", { class: "number" }, point.rating),
    );
  };
  const head = h("tr", {}, h("th", {}, "Game"), h("th", { class: "number" }, "Rating after it"));
  return h("table", { "aria-label": title }, h("thead", {}, head), h("tbody", {}, points.map(row).reverse()));
}

/**
 * @param {Point} point
 * @returns {string}
 */
function dateOf(point) {
  return new Date(point.at).toLocaleDateString([], { dateStyle: "medium" });
}
