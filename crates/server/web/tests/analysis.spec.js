import { readFile } from "node:fs/promises";

import { OUTAGE, expect, expectAccessible, refused, test } from "./fixtures.js";
import { button, doubleTap, expectUncovered, phoneTest, region, square } from "./phone.js";

const FOOLS_MATE = ["f3", "e5", "g4", "Qh4"];
const X_WINS = ["0,0", "1,0", "0,1", "1,1", "0,2"];

const currentMove = (page) => region(page, "Moves").locator("[aria-current]");
const verdict = (page) => region(page, "This move");
const finished = async (server, game, moves) => server.play(await server.match(["ann", "ben"], { game }), moves);

async function move(page, from, to) {
  // A piece can be picked up once the position's legal moves have come.
  await expect(async () => {
    await square(page, from).click();
    await expect(square(page, to)).toHaveAccessibleName(/legal move/, { timeout: 1000 });
  }).toPass({ timeout: 20_000 });
  await square(page, to).click();
}

test("a finished game is reviewed, and its blunder is shown and saved", async ({ server, visitor }) => {
  const match = await finished(server, "chess", FOOLS_MATE);
  const page = await visitor("ann");
  await page.goto(`/m/${match.id}`);

  await button(page, "Review").click();

  await expect(page.getByRole("row", { name: /Accuracy/ })).toContainText(/\d+%.*\d+%/);
  const graph = page.getByRole("img", { name: /winning chances/ });
  await graph.click({ position: { x: (await graph.boundingBox()).width * 0.75, y: 20 } });
  await expect(currentMove(page)).toHaveText("g4??");
  await expect(verdict(page)).toContainText("g4 was a blunder.");
  const { moves } = await server.call("GET", `/matches/${match.id}/review`);
  await expect(page.locator(".board-hint .better")).toHaveAttribute("data-hint", moves[2].best);
  await expectAccessible(page);

  const saving = page.waitForEvent("download");
  await button(page, "Save annotated PGN").click();
  expect(await readFile(await (await saving).path(), "utf8")).toContain("g4 $4");
});

phoneTest("a mistake is tried again until a better move is found", async ({ server, phone }) => {
  const match = await finished(server, "tic_tac_toe", X_WINS);
  const page = await phone("ben", `/m/${match.id}`);
  const cell = (row, column) => page.getByRole("gridcell").nth(3 * row + column);

  await doubleTap(button(page, "Review"));
  await expect(page.getByText("Every value is proved.")).toBeVisible();
  await expectUncovered(page.getByRole("img", { name: /winning chances/ }));
  await button(page, "Try your mistakes again").tap();
  await expect(page).toHaveURL(/retry=2/);
  await page.reload();

  await expect(verdict(page)).toContainText("Find a better move for O");
  await expectUncovered(page.locator(".board"));
  await expectUncovered(verdict(page));
  await expect(page.locator("[data-hint]")).toHaveCount(0);
  await cell(2, 2).tap();
  await expect(verdict(page)).toContainText("There is a better move");
  await button(verdict(page), "Try again").tap();
  await cell(1, 1).tap();
  await expect(verdict(page)).toContainText("is the best move");
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("variations are explored from a pasted PGN, and a link holds them", async ({ visitor }) => {
  const page = await visitor("ann");
  await page.goto("/analysis");
  await page.getByLabel("Position or PGN").fill("1. f3 e5 2. e4 *");
  await button(page, "Open the board").click();
  await button(page, "e5").click();

  await move(page, "g2", "g4");

  await expect(region(page, "Engine")).toContainText("Black wins in 1");
  await button(page, "Best: Qh4#").click();
  await expect(region(page, "Engine")).toContainText("Black has won");
  await button(page, "Share").click();
  const guest = await visitor();
  await guest.goto(await page.getByLabel("Link").inputValue());
  await expect(currentMove(guest)).toHaveText("Qh4#");
  await button(guest, "g4").click();
  await button(guest, "Delete from here").click();
  await expect(region(guest, "Moves").getByRole("button")).toHaveText(["f3", "e5", "e4"]);
  await expect(button(guest, "Sign in to ask the engine")).toBeVisible();
});

test("a pasted position opens, and a bad one says why", async ({ page, expectErrors }) => {
  expectErrors(refused(400), refused(422));
  await page.goto("/analysis");
  await page.getByLabel("Position or PGN").fill("8/8/8/8/8/8/8/R3K3 w - - 0 1");
  await button(page, "Open the board").click();
  await expect(page.getByRole("alert").filter({ hasText: "king" })).toBeVisible();
  await expect(page.getByLabel("Position or PGN")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Position or PGN").fill(' "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"\n');
  await button(page, "Open the board").click();
  await expect(square(page, "a1")).toHaveAccessibleName(/white rook/);
});

test("a link that was cut in mid-move opens as far as it goes", async ({ page, expectErrors }) => {
  expectErrors(refused(400), refused(422));
  await page.goto("/analysis?game=chess#line=0+e2e4+zz");
  await expect(currentMove(page)).toHaveText("e4");
});

test("the engine is off during one's own rated game", async ({ server, visitor, expectErrors }) => {
  expectErrors(refused(409), refused(403));
  await server.match(["ann", "ben"], { game: "connect_four", rated: true });
  const page = await visitor("ann");

  await page.goto("/analysis?game=connect_four");

  await expect(region(page, "Engine")).toContainText("until your rated match");
  await expect(page.locator("[data-hint]")).toHaveCount(0);
});

test("the board goes on after an outage", async ({ server, visitor, expectErrors }) => {
  expectErrors(OUTAGE);
  const page = await visitor("ann");
  await page.goto("/analysis?game=chess");
  await expect(region(page, "Engine")).toContainText("Estimate");

  await server.stop();
  await move(page, "e2", "e4");
  await server.start();

  await move(page, "e7", "e5");
  await expect(region(page, "Moves").getByRole("button")).toHaveText(["e4", "e5"]);
});
