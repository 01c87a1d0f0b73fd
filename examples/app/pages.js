// The app's pages.

import { randomUUID } from "node:crypto";

/** @typedef {{id: string, name: string, playerId?: string}} User */
/** @typedef {{matchId: string, players: User[], outcome: string | null}} Game */

/**
 * @param {string} boardhallUrl
 * @param {Game} game
 * @returns {string}
 */
export function gamePage(boardhallUrl, { matchId, players }) {
  return page(`
    <h1>${namesOf(players)}</h1>
    <script type="module" src="${escape(new URL("/embed.js", boardhallUrl).href)}"></script>
    <boardhall-match match="${escape(matchId)}"></boardhall-match>
    <p><a href="/">All games</a></p>
    <style>boardhall-match { --dark-square: #6b8fb5; --light-square: #dfe8f1; }</style>
    <script>
      const board = document.querySelector("boardhall-match");
      // The board calls this again whenever the token has expired.
      board.token = async () => {
        const response = await fetch("/token", { method: "POST" });
        if (!response.ok) throw new Error("The app gave no token");
        return response.text();
      };
      board.addEventListener("result", () => (document.title = "Game over"));
    </script>`);
}

/**
 * @param {User} me
 * @param {User[]} users
 * @param {Map<string, Game>} games
 * @returns {string}
 */
export function homePage(me, users, games) {
  const rows = [...games].map(
    ([id, { players, outcome }]) =>
      `<li><a href="/games/${escape(id)}">${namesOf(players)}</a>: ${escape(outcome ?? "In play")}</li>`,
  );
  return page(`
    <h1>Hello, ${escape(me.name)}</h1>
    <form method="post" action="/games">
      <input type="hidden" name="id" value="${randomUUID()}">
      <label>Game <select name="game">
        <option value="chess">Chess</option>
        <option value="connect_four">Connect Four</option>
        <option value="tic_tac_toe">Tic-tac-toe</option>
      </select></label>
      ${users
        .filter((user) => user !== me)
        .map((user) => userButton(user, "Play"))
        .join(" ")}
    </form>
    <ul>${rows.join("")}</ul>
    <form method="post" action="/sign-in">${users
      .filter((user) => user !== me)
      .map((user) => userButton(user, "Switch to"))
      .join(" ")}</form>`);
}

/**
 * @param {User[]} users
 * @returns {string}
 */
export function signInPage(users) {
  const buttons = users.map((user) => userButton(user, "I am"));
  return page(`<h1>Who are you?</h1><form method="post" action="/sign-in">${buttons.join(" ")}</form>`);
}

/**
 * @param {User} user
 * @param {string} verb
 * @returns {string}
 */
function userButton({ id, name }, verb) {
  return `<button name="user" value="${escape(id)}">${verb} ${escape(name)}</button>`;
}

/**
 * @param {User[]} players
 * @returns {string}
 */
function namesOf(players) {
  return escape(players.map(({ name }) => name).join(" against "));
}

/**
 * @param {string} content
 * @returns {string}
 */
function page(content) {
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><title>Games night</title><body style="font-family: system-ui"><main>${content}</main>`;
}

/**
 * @param {string} text
 * @returns {string}
 */
function escape(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
