// Seeds a server, and saves every page at phone and desktop size in both themes.
// Usage: node screenshots.js FOLDER [PAGE...]

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "./tests/chromium.js";
import { Server } from "./tests/server.js";

const SIZES = { phone: { width: 360, height: 740 }, desktop: { width: 1280, height: 800 } };
const OPERA_GAME = `e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8
  Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#`.split(/\s+/);
const FOOLS_MATE = ["f3", "e5", "g4", "Qh4#"];
const CLOCK = { initial_ms: 1_800_000, increment_ms: 20_000 };

/** Fills the server with players and games, and returns the pages to visit, as Ada unless `isGuest` is set. */
async function seed(server) {
  const played = async (players, settings, moves) => server.play(await server.match(players, settings), moves);
  const opponents = ["Grace", "Alan", "Emmy"];
  let finished;
  for (let round = 0; round < 18; round++) {
    finished = await played(
      ["Ada", opponents[round % 3]],
      { rated: true, clock: CLOCK },
      round % 5 < 3 ? OPERA_GAME : FOOLS_MATE,
    );
  }
  const chess = await played(["Ada", "Grace"], { rated: true, clock: CLOCK }, OPERA_GAME.slice(0, 18));
  for (const [as, text] of Object.entries({ Grace: "Good luck!", Ada: "You too, have fun" })) {
    await server.call("POST", `/matches/${chess.id}/chat`, { as, body: { text } });
  }
  const connectFour = await played(["Ada", "Alan"], { game: "connect_four", clock: CLOCK }, [..."3324421535"]);
  const forThree = { game: "tic_tac_toe", options: { size: 7, connect: 4, players: 3 } };
  const ticTacToe = await played(["Ada", "Alan", "Emmy"], forThree, ["3,3", "2,2", "3,2", "2,4", "4,2", "1,5"]);
  const watched = await played(["Emmy", "Alan"], { clock: CLOCK }, ["d4", "Nf6", "c4", "e6"]);
  const waiting = await server.match(["Ada"], { visibility: "unlisted" });
  await server.match(["Emmy"], { game: "connect_four", clock: CLOCK });
  await server.match(["Grace"], { invite: "Ada" });
  const pgn = await server.call("GET", "/players/Ada/pgn");

  const replay = async (page) => {
    await page.getByLabel("paste PGN").fill(pgn);
    await page.getByRole("button", { name: "Replay", exact: true }).click();
    await page.getByRole("button", { name: "Last move" }).click();
  };
  const signInAsAdmin = async (page) => {
    await page.getByLabel("Admin token").fill(server.admin.token);
    await page.keyboard.press("Enter");
    await page.getByText("Grace").first().waitFor();
  };
  return {
    welcome: { path: "/", isGuest: true },
    home: { path: "/" },
    chess: { path: `/m/${chess.id}` },
    "connect-four": { path: `/m/${connectFour.id}` },
    "tic-tac-toe": { path: `/m/${ticTacToe.id}` },
    waiting: { path: `/m/${waiting.id}` },
    finished: { path: `/m/${finished.id}` },
    watching: { path: `/m/${watched.id}`, isGuest: true },
    profile: { path: "/p/Ada" },
    leaderboards: { path: "/leaderboards" },
    "sign-in": { path: "/account", isGuest: true },
    account: { path: "/account" },
    admin: { path: "/admin", prepare: signInAsAdmin },
    "replay-empty": { path: "/replay" },
    replay: { path: "/replay", prepare: replay },
  };
}

/** Saves one page's four pictures, as `PREFIX-SIZE-THEME.png`. */
async function saveScreenshots(page, { path, prepare }, prefix) {
  await page.goto(path, { waitUntil: "networkidle" });
  await prepare?.(page);
  await page.getByRole("img", { name: "Loading" }).first().waitFor({ state: "hidden" });
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.screenshot({ path: `${prefix}-${size}-${colorScheme}.png`, fullPage: true });
    }
  }
}

const [folder, ...chosen] = process.argv.slice(2);
if (!folder) {
  console.error("usage: node screenshots.js FOLDER [PAGE...]");
  process.exit(2);
}

const server = new Server();
const browser = await chromium.launch(launchOptions);
try {
  await server.start();
  const pages = await seed(server);
  for (const name of chosen.length ? chosen : Object.keys(pages)) {
    if (!Object.hasOwn(pages, name))
      throw new Error(`there is no page "${name}"; choose from ${Object.keys(pages).join(", ")}`);
    const page = await browser.newPage(await server.contextOptions(pages[name].isGuest ? undefined : "Ada"));
    await saveScreenshots(page, pages[name], join(folder, name));
    await page.close();
    console.log(name);
  }
} finally {
  await browser.close();
  await server.dispose();
}
