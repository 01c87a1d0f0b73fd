// On a phone, whatever needs an answer is on screen and uncovered.

import { OUTAGE, expect, expectAccessible } from "./fixtures.js";
import { CLOCK, button, expectUncovered, moves, phoneTest, region, status } from "./phone.js";

const board = (page) => page.locator(".board");

phoneTest(
  "offers, the board and the navigation stay clear of chat and bars",
  async ({ server, phone, expectErrors }) => {
    expectErrors(OUTAGE);
    await server.play(await server.match(["ann", "cat"], { clock: CLOCK }), ["e4", "e5"]);
    const match = await server.play(await server.match(["ann", "ben"], { clock: CLOCK }), ["e4", "e5"]);
    const page = await phone("ann", `/m/${match.id}`);
    const asBen = (action, body) => server.call("POST", `/matches/${match.id}/${action}`, { as: "ben", body });
    await expect(page.getByText("You have another game in progress")).toBeVisible();
    await expect(page.getByRole("img", { name: "Here" })).toBeVisible();

    await asBen("chat", { text: "A draw?" });
    await asBen("offers/draw");

    const clocks = await page.getByRole("timer").all();
    for (const part of [button(page, "Accept"), button(page, "1 new message"), board(page), ...clocks])
      await expectUncovered(part);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await expectAccessible(page);

    await button(page, "Accept").tap();
    await expect(status(page)).toContainText("agreed to a draw");
    await asBen("offers/rematch");
    await expectUncovered(button(page, "Accept"));

    await server.stop();
    await expect(page.getByText("Connection lost")).toBeVisible();
    await page.evaluate(() => scrollTo(0, 0));
    await expectUncovered(page.getByRole("link", { name: "Leaderboards" }));
  },
);

phoneTest("an earlier position says that it is one", async ({ server, phone }) => {
  const match = await server.play(await server.match(["ann", "ben"]), ["e4", "e5"]);
  const page = await phone("ann", `/m/${match.id}`);

  await button(page, "Previous move").tap();

  await expect(status(page)).toContainText("It is your turn, but this is an earlier position");
  await expect(board(page)).toHaveClass(/past/);
  await button(page, "Back to the game").tap();
  await expect(board(page)).not.toHaveClass(/past/);
});

phoneTest("a large board has coordinates, and a move on it is confirmed", async ({ server, phone }) => {
  const match = await server.match(["ann", "ben"], { game: "tic_tac_toe", options: { size: 15, connect: 5 } });
  const page = await phone("ann", `/m/${match.id}`);
  await expect(board(page).getByText("14", { exact: true })).toHaveCount(2);

  for (const cell of ["2,3", "7,8"]) await page.locator(`[data-cell="${cell}"]`).tap();

  await expect(status(page)).toContainText("Row 7, column 8");
  await expectUncovered(button(page, "Play here"));
  expect(await server.call("GET", `/matches/${match.id}`)).toMatchObject({ ply: 0 });
  await button(page, "Play here").tap();
  await expect(moves(page)).toHaveText(["7,8"]);
});

phoneTest("choosing a game of a file shows its board, even as far as an error", async ({ phone }) => {
  const page = await phone(undefined, "/replay");
  await page.getByLabel("paste PGN").fill('[White "Ada"]\n\n1. e4 *\n\n[White "Bea"]\n\n1. d4 d5 2. Ke3 *');
  await button(page, "Replay").tap();

  await region(page, "Games").getByRole("button", { name: "Bea" }).tap();

  await expect(moves(page)).toHaveText(["d4", "d5"]);
  await expect(page.getByText("shown as far as it could be read")).toContainText("Ke3");
  await expectUncovered(board(page));
});

phoneTest("the question of who is playing can be closed", async ({ phone }) => {
  const page = await phone(undefined, "/");
  await button(page, "Chess 3+2 Blitz").tap();

  await button(page, "Close").tap();

  await expect(page.getByRole("dialog")).toBeHidden();
});

phoneTest("an invitation is on screen as home opens", async ({ server, phone }) => {
  await server.signUp("ann");
  await server.match(["ben"], { invite: "ann" });

  await expectUncovered(button(await phone("ann", "/"), "Accept"));
});

phoneTest("a long dialog keeps its buttons on screen", async ({ phone }) => {
  const page = await phone("ann", "/");

  await button(page, "Custom game").tap();

  await expectUncovered(button(page, "Create game"));
});
