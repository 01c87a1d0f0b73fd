// A tap never acts on something that has just appeared or moved under it, and nothing is sent twice.

import { expect } from "./fixtures.js";
import { button, doubleTap, holdReplies, moves, phoneTest, region, status } from "./phone.js";

phoneTest("a double tap declines one invitation, and starts one search", async ({ server, phone }) => {
  await server.signUp("ann");
  for (const host of ["ben", "cat"]) await server.match([host], { invite: "ann" });
  const page = await phone("ann", "/");

  await doubleTap(button(region(page, "Invitations"), "Decline").first());
  await doubleTap(button(page, "Chess 3+2 Blitz"));

  await expect(button(page, "Chess 3+2 Blitz")).toContainText("1 waiting");
  await expect(page.getByRole("heading", { name: "Finding an opponent" })).toBeVisible();
  expect((await server.call("GET", "/me/matches", { as: "ann" })).items).toHaveLength(1);
});

phoneTest("a double tap drops one disc, and mutes once", async ({ server, phone }) => {
  const match = await server.match(["ann"], { game: "connect_four", bot_level: 1 });
  const page = await phone("ann", `/m/${match.id}`);

  await doubleTap(page.locator('[data-column="3"]'));
  await doubleTap(button(page, "Mute"));

  await expect(button(page, "Mute")).toHaveAttribute("aria-pressed", "true");
  await expect(moves(page)).toHaveCount(2);
});

phoneTest("a double tap on a rematch's Accept does nothing in the new game", async ({ server, phone }) => {
  const match = await server.play(await server.match(["ann", "ben"]), ["f3", "e5", "g4", "Qh4"]);
  await server.call("POST", `/matches/${match.id}/offers/rematch`, { as: "ben" });
  const page = await phone("ann", `/m/${match.id}`);

  await doubleTap(button(page, "Accept"));

  await expect(status(page)).toContainText("White to move");
  await button(page, "Offer draw").tap({ trial: true });
  const [rematch] = (await server.call("GET", "/me/matches", { as: "ann" })).items;
  expect(rematch).toMatchObject({ seq: 1, status: "in_progress" });
});

phoneTest("a row that slides under the finger takes no tap until it has been seen", async ({ server, phone }) => {
  const [first, second] = [await server.match(["ben"]), await server.match(["cat"])];
  const page = await phone("ann", "/");
  const join = button(region(page, "Open games"), "Join");
  await expect(join).toHaveCount(2);
  // As in Safari, which does not scroll to keep a row in its place.
  await page.evaluate(() => Object.assign(document.body.style, { paddingBottom: "100vh", overflowAnchor: "none" }));
  await join.first().tap({ trial: true });
  const { x, y } = await join.first().boundingBox();

  await server.call("POST", `/matches/${first.id}/abort`, { as: "ben" });
  await page.waitForFunction(() => document.querySelectorAll('[aria-label="Open games"] li').length === 1);
  await page.touchscreen.tap(x + 20, y + 15);

  // A trial tap would scroll the page.
  await expect(join).toHaveCSS("pointer-events", "auto");
  expect(await server.call("GET", `/matches/${second.id}`)).toMatchObject({ status: "waiting" });
  expect((await join.boundingBox()).y).toBeCloseTo(y, -1);
  await page.touchscreen.tap(x + 20, y + 15);
  await expect(page).toHaveURL(`/m/${second.id}`);
});

phoneTest("a request in flight is not sent again", async ({ server, phone }) => {
  const page = await phone("ann", "/account");
  const release = await holdReplies(page, "POST", "**/me/tokens");
  await page.getByLabel("What it is for").fill("My bot");

  await doubleTap(button(page, "Issue a token"));
  await button(page, "Issue a token").tap();
  release();

  await expect(region(page, "Tokens").getByRole("listitem")).toHaveText([/My bot/, /This browser/]);
  expect((await server.call("GET", "/me/tokens", { as: "ann" })).items).toHaveLength(2);
});
