// Builds the dialogs that create a match against a friend, the computer or anyone.

import { get } from "../lib/api.js";
import { BoardhallError, hasCode } from "../lib/errors.js";
import { levelField } from "../lib/bot-level.js";
import { fill, h } from "../lib/dom.js";
import { field, formDialog } from "../lib/forms.js";
import { createMatch } from "../shell/create-match.js";
import { clockFields } from "./clock-fields.js";
import { checkField, select } from "./option-fields.js";
import { ruleFields } from "./rule-fields.js";
import { ensureSignedIn } from "./welcome.js";

/** @import {GameInfo} from "./option-fields.js" */
/** @import {TicketRequest} from "../shell/queue.js" */

const LINK_HINT = "Leave it empty to get a link to send.";
const DEBOUNCE_MS = 400;

/**
 * This part of the form says who may take the other seats.
 * @typedef {{element: HTMLElement, read: (seats: number) => object, isComputer?: boolean}} Opponents
 */

/**
 * @param {GameInfo[]} games
 * @param {string} [name] of the player to invite
 * @returns {Promise<void>}
 */
export function playFriend(games, name) {
  const friend = h("input", { name: "invite", value: name, autocomplete: "off", autocapitalize: "off" });
  const element = field("Friend's name", friend, LINK_HINT);
  let timer = 0;
  const showPresence = async () => {
    const typed = friend.value.trim();
    const player = typed && (await get(`/players/${encodeURIComponent(typed)}`).catch(() => null));
    const hint = !player
      ? LINK_HINT
      : player.online
        ? "They are online."
        : "They are offline. The game waits until you are both there.";
    if (typed === friend.value.trim()) fill(/** @type {Element} */ (element.lastElementChild), hint);
  };
  friend.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(showPresence, DEBOUNCE_MS);
  });
  showPresence();
  /** @param {number} seats any beyond the friend's are for whoever has the link */
  const read = (seats) => {
    const invite = friend.value.trim() || null;
    return { invite, visibility: invite && seats === 2 ? "public" : "unlisted" };
  };
  return newGame("Play a friend", games, { element, read });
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
  const rules = ruleFields(games, { first: preset?.game });
  const clock = clockFields(preset?.clock);
  const rated = h("input", { name: "rated", type: "checkbox" });
  /** @type {(values: unknown, closed: AbortSignal) => Promise<void>} */
  const create = async (_, closed) => {
    const chosen = rules.read();
    const settings = {
      ...chosen,
      ...opponents.read(Number(chosen.options.players ?? 2)),
      clock: clock.read(),
      rated: rated.checked,
    };
    await createMatch(settings, closed).catch((error) => {
      throw hasCode(error, "not_found") ? new BoardhallError("not_found", "invite: nobody here has that name") : error;
    });
  };
  await formDialog(
    title,
    opponents.isComputer ? "Start game" : "Create game",
    create,
    opponents.element,
    rules.common,
    clock.element,
    !opponents.isComputer && checkField("Rated", rated),
    h("details", { class: "home-more" }, h("summary", {}, "More options"), rules.advanced),
  );
}
