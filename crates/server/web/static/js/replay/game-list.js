// Lists and searches a PGN file's games. It shows a page at a time so that large files stay fast.

import { fill, h } from "../lib/dom.js";
import { notice } from "../lib/feedback.js";
import { summaryOf, titleOf } from "./game.js";

/** @import {Game, ReplayState} from "./game.js" */

const PAGE_SIZE = 50;

/**
 * @param {ReplayState} replay
 * @param {(game: Game, index: number) => void} onChoose
 * @returns {HTMLElement}
 */
export function gameList(replay, onChoose) {
  const entries = replay.games.map((game, index) => ({
    game,
    index,
    text: normalise([...Object.values(game.tags), "error" in game ? "unreadable" : ""].join(" ")),
  }));
  const unreadable = replay.games.filter((game) => "error" in game).length;
  const search = h("input", {
    type: "search",
    value: replay.search,
    "aria-label": "Search the games",
    placeholder: "Player, event or year",
  });
  const list = h("div", { class: "replay-games" });
  const range = h("span", { class: "muted", role: "status" });
  const earlier = h("button", { class: "button small", type: "button", onclick: () => showPage(page - 1) }, "Earlier");
  const later = h("button", { class: "button small", type: "button", onclick: () => showPage(page + 1) }, "Later");
  let found = entries;
  let page = 0;

  /** @type {(entry: {game: Game, index: number}) => HTMLElement} */
  const row = ({ game, index }) => {
    const button = h(
      "button",
      { type: "button", "aria-current": index === replay.index && "true" },
      h("span", { class: "replay-ordinal" }, index + 1),
      h("strong", {}, titleOf(game)),
      h("small", {}, "error" in game && h("span", { class: "replay-unreadable" }, "Unreadable "), summaryOf(game)),
    );
    button.addEventListener("click", () => {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", "true");
      onChoose(game, index);
    });
    return h("li", {}, button);
  };

  /** @type {(wanted: number) => void} */
  const showPage = (wanted) => {
    page = wanted;
    const first = page * PAGE_SIZE;
    const shown = found.slice(first, first + PAGE_SIZE);
    fill(list, shown.length ? h("ol", {}, shown.map(row)) : notice("No game matches."));
    list.scrollTop = 0;
    range.textContent = shown.length
      ? `${count(first + 1)}–${count(first + shown.length)} of ${count(found.length)}`
      : "None found";
    earlier.disabled = page === 0;
    later.disabled = first + PAGE_SIZE >= found.length;
    earlier.hidden = later.hidden = found.length <= PAGE_SIZE;
  };

  /** @type {() => void} */
  const filter = () => {
    replay.search = search.value;
    const words = normalise(search.value).split(/[\s,]+/);
    found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  };
  search.addEventListener("input", () => {
    filter();
    showPage(0);
  });

  filter();
  showPage(
    Math.floor(
      Math.max(
        found.findIndex(({ index }) => index === replay.index),
        0,
      ) / PAGE_SIZE,
    ),
  );
  return h(
    "section",
    { class: "card replay-game-list", "aria-label": "Games" },
    h(
      "div",
      { class: "stack" },
      h(
        "h2",
        {},
        `${count(entries.length)} games`,
        unreadable > 0 && h("span", { class: "muted" }, `, ${count(unreadable)} unreadable`),
      ),
      search,
    ),
    list,
    h("div", { class: "replay-pager", "data-repeatable": true }, earlier, range, later),
  );
}

/**
 * @param {string} text
 * @returns {string} without case or accents, so that "reti" finds Réti
 */
function normalise(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/**
 * @param {number} number
 * @returns {string}
 */
function count(number) {
  return number.toLocaleString("en");
}
