// Playing the built-in bots.

import { expect, expectAccessible, test } from "./fixtures.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const status = (page) => page.getByRole("region", { name: "Game status" });
const moves = (page) => page.getByRole("region", { name: "Moves" }).getByRole("listitem").getByRole("button");

async function openedMatch(page, server) {
  await page.waitForURL("/m/*");
  return server.call("GET", `/matches/${page.url().split("/").at(-1)}`);
}

test("the computer is chosen, answers, and has no profile or rating", async ({ server, visitor }) => {
  const page = await visitor("ann");
  await page.goto("/");
  await button(page, "Play the computer").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Level").selectOption("1");
  await dialog.getByRole("combobox", { name: "Game" }).selectOption("connect_four");
  await dialog.getByLabel("Your side").selectOption("Yellow");
  await expect(dialog.getByLabel("Rated")).toHaveCount(0);
  await expectAccessible(page);
  await button(dialog, "Start game").click();
  expect(await openedMatch(page, server)).toMatchObject({
    game: "connect_four",
    seats: [{ player: { bot_level: 1 } }, { player: { name: "ann" } }],
  });

  await expect(status(page)).toContainText("Your turn");
  await page.locator('[data-column="3"]').click();
  await expect(moves(page)).toHaveCount(3);
  const seat = page.getByRole("group", { name: "Red", exact: true });
  await expect(seat).toContainText("Computer (level 1)");
  await expect(seat.getByRole("link")).toHaveCount(0);
  await expect(seat).not.toContainText(/\d{3}/);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.getByRole("link", { name: /vs Computer \(level 1\) Connect Four/ })).toBeVisible();
});

test("after 20 seconds in the queue, the same game is offered against the computer", async ({ server, visitor }) => {
  const blitz = { game: "tic_tac_toe", clock: { initial_ms: 180_000, increment_ms: 2000 } };
  const page = await visitor("ann");
  await page.clock.install();
  await page.goto("/");
  await Promise.all([page.waitForResponse("**/queue"), button(page, "Tic-tac-toe 3+2 Blitz").click()]);
  const ticket = await server.call("POST", "/queue", { as: "ann", body: blitz });
  const offer = button(page, "Play the computer instead");
  await expect(offer).toBeHidden();
  await page.clock.fastForward(20_000);
  await offer.click();
  await button(page, "Start game").click();

  expect(await openedMatch(page, server)).toMatchObject({ ...blitz, rated: false, status: "in_progress" });
  await expect
    .poll(() => server.call("GET", `/queue/${ticket.id}`, { as: "ann" }))
    .toMatchObject({ status: "cancelled" });
});
