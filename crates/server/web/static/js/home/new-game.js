// Builds the dialogs that create a match against a friend, the computer or anyone.

import { post } from "../lib/api.js";
import { levelField } from "../lib/bot-level.js";
import { fill, h } from "../lib/dom.js";
import { dialog, field, form } from "../lib/forms.js";
import { nameOf } from "../lib/format.js";
import { navigate } from "../shell/router.js";
import { clockFields } from "./clock-fields.js";
import { checkField, optionFields, select } from "./option-fields.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {GameInfo} from "./option-fields.js" */
/** @import {TicketRequest} from "./queue.js" */

/**
 * This part of the form says who may take the other seats.
 * @typedef {{element: HTMLElement, read: () => object, isComputer?: boolean}} Opponents
 */

/**
 * @param {GameInfo[]} games
 * @param {string} [name] of the player to invite
 * @returns {Promise<void>}
 */
export function playFriend(games, name) {
  const friend = h("input", { value: name, autocomplete: "off", autocapitalize: "off" });
  return newGame("Play a friend", games, {
    element: field("Friend's name", friend, "Leave it empty to get a link to send."),
    read: () => (friend.value.trim() ? { invite: friend.value.trim() } : { visibility: "unlisted" }),
  });
}

/**
 * @param {GameInfo[]} games
 * @returns {Promise<void>}
 */
export function customGame(games) {
  const opponents = select([
    ["public", "Anyone: list it in the hall"],
    ["unlisted", "Only people with the link"],
  ]);
  return newGame("Custom game", games, {
    element: field("Who may join", opponents),
    read: () => ({ visibility: opponents.value }),
  });
}

/**
 * @param {GameInfo[]} games
 * @param {TicketRequest} [preset]
 * @returns {Promise<void>}
 */
export function playComputer(games, preset) {
  const level = levelField();
  const read = () => ({ bot_level: level.read() });
  return newGame("Play the computer", games, { element: level.element, read, isComputer: true }, preset);
}

/**
 * @param {string} title
 * @param {GameInfo[]} games
 * @param {Opponents} opponents
 * @param {TicketRequest} [preset] what the fields start at
 * @returns {Promise<void>}
 */
async function newGame(title, games, opponents, preset) {
  if (!(await ensureSignedIn())) return;
  const rules = ruleFields(games, preset?.game);
  const clock = clockFields(preset?.clock);
  const rated = h("input", { type: "checkbox" });
  const create = async () => {
    const match = await post("/matches", {
      ...rules.read(),
      ...opponents.read(),
      clock: clock.read(),
      rated: rated.checked,
    });
    navigate(`/m/${match.id}`);
  };
  await dialog(title, (close) =>
    form(
      create,
      opponents.element,
      rules.common,
      clock.element,
      !opponents.isComputer && checkField("Rated", rated),
      h("details", { class: "home-more" }, h("summary", {}, "More options"), rules.advanced),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button", type: "button", onclick: () => close() }, "Cancel"),
        h("button", { class: "button primary" }, opponents.isComputer ? "Start game" : "Create game"),
      ),
    ),
  );
}

/**
 * Builds the game selector and the fields that depend on it.
 * @param {GameInfo[]} games
 * @param {string} [first] the game chosen to begin with
 * @returns {{common: HTMLElement, advanced: HTMLElement, read: () => object}}
 */
function ruleFields(games, first) {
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
  const shape = h("div", { class: "home-fields" });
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
    common: h("div", { class: "stack" }, h("div", { class: "home-fields" }, field("Game", picker), side), shape),
    advanced,
    read() {
      const { game, options, seat } = chosen();
      return { game, options: options.read(), seat: seat.value === "random" ? seat.value : Number(seat.value) };
    },
  };
}
