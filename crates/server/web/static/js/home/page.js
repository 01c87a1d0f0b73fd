// The home page: every way into a game.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { navigate } from "../shell/router.js";
import { openGames, ownGames } from "./lists.js";
import { liveGames } from "./live.js";
import { customGame, playComputer, playFriend } from "./new-game.js";
import { quickPairing } from "./quick.js";
import { welcome } from "./welcome.js";

/** @import {Visit} from "../shell/router.js" */
/** @import {GameInfo} from "./option-fields.js" */

/** @type {GameInfo[] | undefined} */
let catalogue;

/**
 * @param {Visit} visit
 * @returns {Promise<void>}
 */
export default async function home({ root, query, signal }) {
  const games = (catalogue ??= /** @type {GameInfo[]} */ ((await get("/games")).items));
  if (signal.aborted) return;
  const invited = query.get("invite");
  if (invited !== null) {
    // The address is tidied first, so that signing in or going back does not open the dialog again.
    navigate("/", { replace: true });
    return playFriend(games, invited);
  }
  const { player } = session;
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const way = (label, onclick) => h("button", { class: "button", type: "button", onclick }, label);
  root.className = "home";
  fill(
    root,
    h("h1", { class: "unseen" }, "Play"),
    !player && welcome(),
    h(
      "div",
      { class: "home-column" },
      quickPairing(
        games.map(({ game }) => game),
        (wish) => playComputer(games, wish),
        signal,
      ),
      h(
        "div",
        { class: "home-ways" },
        way("Play a friend", () => playFriend(games)),
        way("Play the computer", () => playComputer(games)),
        way("Custom game", () => customGame(games)),
      ),
    ),
    h("div", { class: "home-column home-side" }, player && ownGames(player.id, signal), openGames(signal)),
    liveGames(signal),
  );
}
