// Builds the game selector and the fields that depend on it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { nameOf } from "../lib/format.js";
import { field } from "../lib/forms.js";
import { optionFields, select } from "./option-fields.js";

/** @import {GameInfo} from "./option-fields.js" */

/** @type {GameInfo[] | undefined} */
let catalogue;

/** @returns {Promise<GameInfo[]>} */
export async function getGames() {
  return (catalogue ??= /** @type {GameInfo[]} */ ((await get("/games")).items));
}

/**
 * @param {GameInfo[]} games
 * @param {{first?: string, hasSide?: boolean}} settings `first` is the game chosen to begin with
 * @returns {{common: HTMLElement, advanced: HTMLElement, read: () => {options: Record<string, unknown>} & Record<string, unknown>}}
 */
export function ruleFields(games, { first, hasSide = true }) {
  const choices = games.map((game) => ({
    game: game.game,
    options: optionFields(game),
    seat: select([
      ["random", "Random"],
      ...game.sides.map((side, seat) => /** @type {[string, string]} */ ([String(seat), nameOf(side)])),
    ]),
  }));
  const picker = select(
    games.map(({ game }) => [game, nameOf(game)]),
    first,
  );
  const chosen = () => /** @type {(typeof choices)[number]} */ (choices[picker.selectedIndex]);
  const side = h("div");
  const shape = h("div", { class: "field-row" });
  const advanced = h("div", { class: "stack" });
  const draw = () => {
    const { options, seat } = chosen();
    fill(side, field("Your side", seat));
    fill(shape, options.common);
    fill(advanced, options.advanced);
  };
  picker.addEventListener("change", draw);
  draw();
  return {
    common: h(
      "div",
      { class: "stack" },
      h("div", { class: "field-row" }, field("Game", picker), hasSide && side),
      shape,
    ),
    advanced,
    read() {
      const { game, options, seat } = chosen();
      return {
        game,
        options: options.read(),
        ...(hasSide && { seat: seat.value === "random" ? seat.value : Number(seat.value) }),
      };
    },
  };
}
