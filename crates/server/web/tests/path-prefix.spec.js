// The whole site under /chess, behind a proxy that serves nothing else.

import { expect, test } from "./fixtures.js";

test.use({ flags: "--public-url https://school.example/chess/" });

test("no page, link or request leaves the path", async ({ server, visitor }) => {
  const [site, page, strays] = [`${server.url}/chess`, await visitor(), []];
  const note = (url) => url.includes(`//${new URL(site).host}/chess/`) || strays.push(url);
  page.on("request", (request) => note(request.url()));
  page.on("websocket", (socket) => note(socket.url()));
  const checkLinks = async () => {
    for (const href of await page.locator("a[href]").evaluateAll((links) => links.map((link) => link.href))) note(href);
  };
  const { token } = await server.signUp("alice");
  await page.addInitScript((value) => localStorage.setItem("boardhall/chess.token", value), token);
  const match = await server.match(["alice"]);

  await page.goto(`${site}/m/${match.id}`);
  await expect(page.getByLabel("Link to this game")).toHaveValue(`${site}/m/${match.id}`);
  await server.call("POST", `/matches/${match.id}/join`, { as: "bob" });
  await server.play(match, ["e4"]);
  await expect(page.locator("main")).toContainText("e4");
  await checkLinks();

  const nav = page.getByRole("navigation", { name: "Main" });
  for (const name of ["Tournaments", "Leaderboards", "Analysis", "Replay", "Play"]) {
    await nav.getByRole("link", { name, exact: true }).click();
    await page.reload();
    await expect(nav.locator("[aria-current]")).toHaveText(name);
    await expect(page.locator("main h1").first()).not.toContainText(/no such page|could not be shown/);
    note(page.url());
    await checkLinks();
  }
  await page.goto(`${site}/docs/`);
  await expect(page.getByText("/api/v1/matches").first()).toBeVisible();
  expect(strays).toEqual([]);
});
