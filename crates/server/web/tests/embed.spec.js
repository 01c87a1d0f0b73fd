// The embedded board, in a page on another origin, and the example app that is built on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";

import { OUTAGE, expect, expectAccessible, test as base } from "./fixtures.js";

const test = base.extend({
  /** `embed(page, html)` shows a page on another origin that has the script tag and then `html`. */
  embed: async ({ server }, use) => {
    let content = "";
    const site = createServer((_, response) =>
      response.setHeader("content-type", "text/html; charset=utf-8").end(content),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    await use(async (page, html) => {
      content = `<!doctype html><html lang="en"><title>Site</title><link rel="icon" href="data:,">
        <meta name="viewport" content="width=device-width"><script src="${server.url}/embed.js"></script>${html}
        <script>
          window.fired = [];
          for (const type of ["move", "result", "error"])
            document.querySelector("boardhall-match").addEventListener(type, ({ detail }) => fired.push(detail.move ?? detail.result?.reason ?? detail.error.code));
        </script>`;
      await page.goto(`http://127.0.0.1:${site.address().port}/`);
    });
    site.closeAllConnections();
    site.close();
  },
});

const element = (match, { token = "" } = {}) =>
  `<boardhall-match match="${match.id}" token="${token}"></boardhall-match>`;
const status = (page) => page.locator("boardhall-match [part=status]");
const square = (page, name) => page.locator(`[data-square=${name}]`);
const fired = (page) => page.evaluate(() => window.fired);

test("a game of chess is played on a phone, through a restart, with no token in any URL", async ({
  server,
  visitor,
  embed,
  expectErrors,
}) => {
  const [match, ann] = [
    await server.match(["ann", "ben"], { clock: { initial_ms: 300_000 } }),
    await server.signUp("ann"),
  ];
  const page = await visitor(undefined, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const urls = [];
  page.on("request", (request) => urls.push(request.url())).on("websocket", (socket) => urls.push(socket.url()));
  await embed(page, element(match, ann));
  await expect(status(page)).toHaveText("Your turn.");
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await square(page, "f2").tap();
  await square(page, "f3").tap();
  await expect(status(page)).toContainText("Black to move");
  await server.play(match, ["e5"]);
  await expect(status(page)).toContainText("Your turn");
  expectErrors(OUTAGE);
  await server.stop("SIGKILL");
  await expect(status(page)).toHaveText("Reconnecting…");
  await square(page, "g2").tap();
  await square(page, "g4").tap();
  await server.start();
  await expect(status(page)).toContainText("White played g4");
  await server.play(match, ["Qh4"]);

  await expect(status(page)).toHaveText("You lost. White is checkmated.");
  expect(await fired(page)).toEqual(["f2f3", "e7e5", "g2g4", "d8h4", "checkmate"]);
  expect(urls.filter((url) => url.includes(ann.token))).toEqual([]);
});

test("a double tap plays one move, and does not resign", async ({ server, page, embed }) => {
  const match = await server.match(["ann"], { game: "connect_four", bot_level: 1 });
  await embed(page, element(match, await server.signUp("ann")));
  const plies = async () => (await server.call("GET", `/matches/${match.id}`)).ply;

  await page.locator(".board .open").first().dblclick({ delay: 60 });
  await expect.poll(plies).toBe(2);
  const resign = page.getByRole("button", { name: "Yes, resign" });
  await expect(async () => {
    await page.getByRole("button", { name: "Resign", exact: true }).dblclick({ timeout: 1000 });
    await expect(resign).toBeVisible({ timeout: 200 });
  }).toPass();

  expect(await server.call("GET", `/matches/${match.id}`)).toMatchObject({ ply: 2, status: "in_progress" });
  await expect(async () => {
    await resign.click({ timeout: 1000 });
    await expect(status(page)).toContainText("You lost", { timeout: 500 });
  }).toPass();
});

test("without a token it watches, takes a theme, shows names as text, and can change its match", async ({
  server,
  page,
  embed,
}) => {
  const [first, second] = [
    await server.match(["<b>ann", "ben"]),
    await server.match(["ben", "cy"], { game: "tic_tac_toe" }),
  ];
  await embed(
    page,
    `<style>boardhall-match { --surface: rgb(1 2 3); } div { display: none; }</style>${element(first)}`,
  );

  await expect(page.getByText("<b>ann")).toBeVisible();
  await expect(page.locator(".embed")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  await expect(page.locator("[part=button]")).toHaveCount(0);
  await page.locator("boardhall-match").evaluate((board, id) => (board.match = id), second.id);
  await expect(status(page)).toHaveText("X to move.");
  await server.play(first, ["e4"]);
  await server.play(second, ["1,1"]);

  await expect(status(page)).toHaveText("X played 1,1. O to move.");
  expect(await fired(page)).toEqual(["1,1"]);
});

test("a token that expires is renewed if it came from a function, even one that fails at times, and reported if not", async ({
  server,
  visitor,
  embed,
}) => {
  const session = (ms) =>
    server.call("POST", "/admin/sessions", { as: server.admin, body: { external_id: "a", expires_in_ms: ms } });
  const match = await server.match([await session(), "ben"], { game: "tic_tac_toe" });
  const [renewing, fixed] = [await visitor(), await visitor()];
  let issued = 0;
  await renewing.exposeFunction("getToken", async () => {
    if (++issued === 1) throw new Error("the app is down");
    return issued === 3 ? "Bad Gateway" : (await session(issued === 2 ? 1500 : undefined)).token;
  });
  await embed(
    renewing,
    `${element(match)}<script>document.querySelector("boardhall-match").token = () => getToken()</script>`,
  );
  await embed(fixed, element(match, await session(4000)));

  await expect(status(fixed)).toContainText("This game cannot be shown");
  expect(await fired(fixed)).toEqual(["unauthorized"]);
  await expect.poll(() => issued).toBe(4);
  await expect(status(renewing)).toHaveText("Your turn.");
  await renewing.locator(".board .open").first().click();
  await expect(status(renewing)).toContainText("O to move");
});

test.describe("with a short absence allowed", () => {
  test.use({ flags: "--away-seconds 1" });

  test("a player allows a takeback and claims a win, on a board whose size its text does not change", async ({
    server,
    page,
    embed,
  }) => {
    const match = await server.match(["ann", "ben"], { game: "tic_tac_toe", clock: { initial_ms: 600_000 } });
    await server.play(match, ["0,0", "1,1", "0,1", "2,2"]);
    await embed(
      page,
      `<div style="display: flex; justify-content: center">${element(match, await server.signUp("ann"))}</div>`,
    );
    const press = (name, text) =>
      expect(async () => {
        await page.getByRole("button", { name }).click({ timeout: 1000 });
        await expect(status(page)).toContainText(text, { timeout: 700 });
      }).toPass();
    await server.call("POST", `/matches/${match.id}/offers/takeback`, { as: "ben" });

    await press("Allow the takeback", "O to move");
    await press("Claim the win", "You won");

    expect((await page.locator("boardhall-match").boundingBox()).width).toBe(512);
  });
});

test.describe("the example app", () => {
  test.use({ flags: "--webhook-private-addresses --private --registration closed" });
  test.skip(!process.env.BOARDHALL_TEST_CLIENTS, "it is installed by scripts/test-all.sh");

  test("starts a match between its own users, shows it, and records the result from a webhook", async ({
    server,
    visitor,
    request,
  }) => {
    const env = { BOARDHALL_URL: server.url, BOARDHALL_ADMIN_TOKEN: server.admin.token, PORT: "0" };
    const app = spawn(process.execPath, ["server.js"], {
      cwd: process.env.BOARDHALL_TEST_CLIENTS,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      const url = String((await once(app.stdout, "data"))[0]).match(/http\S+/)[0];
      const [ada, ben] = [await visitor(), await visitor()];
      for (const [page, name] of [
        [ada, "Ada"],
        [ben, "Ben"],
      ]) {
        await page.goto(url);
        await page.getByRole("button", { name: `I am ${name}` }).click();
      }
      await ada.getByRole("button", { name: "Play Ben" }).click();
      await expect(status(ada)).toHaveText("Your turn.");
      await ben.reload();
      await ben.getByRole("link", { name: "Ada against Ben" }).click();
      const [match] = (await server.call("GET", "/matches", { as: server.admin })).items;
      const forged = { data: { match: { ...match, result: { winner: 0 } } } };
      expect((await request.post(`${url}/hook`, { data: forged })).status()).toBe(401);

      for (const [page, from, to] of [
        [ada, "f2", "f3"],
        [ben, "e7", "e5"],
        [ada, "g2", "g4"],
        [ben, "d8", "h4"],
      ]) {
        await expect(status(page)).toContainText("Your turn");
        await square(page, from).dragTo(square(page, to));
      }

      await expect(ada).toHaveTitle("Game over");
      await expect.poll(async () => (await ada.goto(url)).text()).toContain("Ben won");
    } finally {
      app.kill();
    }
  });
});
