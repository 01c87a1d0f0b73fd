// Lays out the home page.

import { isStaff } from "../lib/roles.js";
import { clubCard } from "./club.js";
import { button } from "../lib/controls.js";

import { fill, h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { navigate } from "../shell/router.js";
import { followLobby } from "./lobby.js";
import { onlinePlayers, openGames } from "./open-games.js";
import { finishedGames, ownGames } from "./own-games.js";
import { liveGames } from "./live-games.js";
import { customGame, playComputer, playFriend } from "./new-game.js";
import { quickPairing } from "./quick-pairing.js";
import { getGames } from "./rule-fields.js";
import { currentTournaments } from "./tournaments.js";
import { welcome } from "./welcome.js";

/** @import {PageContext} from "../shell/router.js" */

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function home({ root, query, signal }) {
  const games = await getGames();
  if (signal.aborted) return;
  const invited = query.get("invite");
  if (invited !== null) {
    // The query is removed first, so that signing in or going back does not open the dialog again.
    navigate("/", { replace: true });
    return playFriend(games, invited);
  }
  const { player } = session;

  root.className = player ? "home" : "home has-welcome";
  fill(
    root,
    h("h1", { class: "visually-hidden" }, "Play"),
    !player && welcome(),
    h(
      "div",
      { class: "home-column" },
      quickPairing(
        games.map(({ game }) => game),
        (ticketRequest) => playComputer(games, ticketRequest),
        signal,
      ),
      h(
        "div",
        { class: "home-actions" },
        button("Play a friend", () => playFriend(games)),
        button("Play the computer", () => playComputer(games)),
        button("Custom game", () => customGame(games)),
      ),
    ),
    h(
      "div",
      { class: "home-column home-side" },
      isStaff() && clubCard(signal),
      player && ownGames(player.id, signal),
      currentTournaments(signal),
      openGames(signal),
      onlinePlayers((name) => playFriend(games, name), signal),
      player && finishedGames(player.id, signal),
    ),
    liveGames(signal),
  );
  followLobby(signal);
}
