import { expect, expectAccessible, refused, test } from "./fixtures.js";

const FOOLS_MATE = '[White "Ada"]\n[Black "Grace"]\n[Site "Łódź"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n';
const ILLEGAL = '[White "Careless"]\n[Black "Scribe"]\n\n1. e4 e5 2. Ke3 *\n\n';

const button = (page, name) => page.getByRole("button", { name, exact: true });
const currentMove = (page) => page.getByRole("region", { name: "Moves" }).locator("[aria-current]");
const square = (page, name) => page.locator(`[data-square="${name}"]`);
const gameRows = (page) => page.getByRole("region", { name: "Games" }).getByRole("listitem");

async function paste(page, pgn) {
  await page.goto("/replay");
  await page.getByLabel("paste PGN").fill(pgn);
  await button(page, "Replay").click();
}

async function upload(page, buffer) {
  await page.goto("/replay");
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a file").click();
  await (await chooser).setFiles({ name: "club.pgn", mimeType: "application/x-chess-pgn", buffer });
}

test("a pasted game is stepped through by buttons, moves and keys", async ({ page }) => {
  await paste(page, FOOLS_MATE);
  await expect(page.getByRole("heading", { name: /Ada.*Grace/ })).toBeVisible();
  await button(page, "Next move").click();
  await expect(currentMove(page)).toHaveText("f3");
  await page.keyboard.press("End");
  await expect(square(page, "h4")).toHaveAccessibleName(/black queen/i);
  await expect(button(page, "Continue from here")).toBeDisabled();
  await page.keyboard.press("ArrowLeft");
  await expect(currentMove(page)).toHaveText("g4");
  await expect(square(page, "d8")).toHaveAccessibleName(/black queen/i);
  await button(page, "e5").click();
  await expect(square(page, "g2")).toHaveAccessibleName(/white pawn/i);

  const isWhiteBelow = async () =>
    (await square(page, "a1").boundingBox()).y > (await square(page, "a8").boundingBox()).y;
  expect(await isWhiteBelow()).toBe(true);
  await button(page, "Flip board").click();
  await expect.poll(isWhiteBelow).toBe(false);

  await page.getByText("Tags").click();
  await expect(page.getByText("Łódź")).toBeVisible();
  await expectAccessible(page);
});

test("a game from a position is numbered from that position", async ({ page }) => {
  await paste(page, '[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 40"]\n\n40... Ke7 41. O-O-O *');
  await expect(page.getByRole("region", { name: "Moves" }).getByRole("listitem")).toHaveText(["40Ke7", "41O-O-O"]);
  await page.keyboard.press("End");
  await expect(square(page, "d1")).toHaveAccessibleName(/white rook/i);
});

test("a file keeps its encoding, its tags stay text, and a bad game spoils no other", async ({ page }) => {
  await upload(page, Buffer.from(`${ILLEGAL}[White "Réti"]\n[Black "<b>Bold</b>"]\n\n1. Nf3 *\n`, "latin1"));
  await expect(page.getByRole("alert").filter({ hasText: "Ke3" })).toContainText("line 4");
  await expect(page.getByRole("heading", { name: "2 games, 1 unreadable" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("searchbox").fill("reti");
  await gameRows(page).getByRole("button").click();
  await expect(page.getByRole("heading", { name: /Réti.*<b>Bold<\/b>/ })).toBeVisible();
  await expect(button(page, "Nf3")).toBeVisible();
});

test("thousands of games are paged and searched", async ({ page }) => {
  const games = Array.from({ length: 3000 }, (_, index) => `[White "Player${index + 1}"]\n\n1. d4 d5 *\n\n`);
  await upload(page, Buffer.from(games.join("")));
  await expect(gameRows(page)).toHaveCount(50);
  await button(page, "Later").click();
  await expect(page.getByText("51–100 of 3,000")).toBeVisible();
  await page.getByRole("searchbox").fill("player2999");
  await gameRows(page).getByRole("button").click();
  await expect(page.getByRole("heading", { name: /Player2999/ })).toBeVisible();
  await page.getByRole("searchbox").fill("nobody");
  await expect(page.getByText("No game matches.")).toBeVisible();
  await page.keyboard.press("End");
  await expect(currentMove(page), "keys typed in a field do not step").toHaveCount(0);
});

test("a dropped file opens", async ({ page }) => {
  await page.goto("/replay");
  await expect(button(page, "Choose a file")).toBeVisible();
  await expectAccessible(page);
  const dataTransfer = await page.evaluateHandle((pgn) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([pgn], "dropped.pgn"));
    return transfer;
  }, FOOLS_MATE);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("heading", { name: "dropped.pgn" })).toBeVisible();
  await button(page, "Open another").click();
  await expect(page.getByLabel("paste PGN")).toBeFocused();
});

test("an empty file and an oversized one are refused with the reason", async ({ page }) => {
  await upload(page, Buffer.from("\n"));
  await expect(page.getByRole("alert")).toHaveText("No game was found in this PGN.");
  await upload(page, Buffer.alloc(5 * 2 ** 20 + 1, " "));
  await expect(page.getByRole("alert")).toContainText("larger than 5 MiB");
});

test("a guest signs in without losing their place, and continues the game", async ({ page, server }) => {
  await paste(page, FOOLS_MATE);
  await button(page, "g4").click();
  await button(page, "Continue from here").click();
  await page.getByLabel("Your name").fill("carol");
  await button(page, "Start playing").click();
  await expect(page.getByRole("dialog")).toContainText("after g4, with Black to move");
  await expect(page.locator(".moves [aria-current]")).toHaveText("g4");
  await page.getByLabel("Clock").selectOption("3+2");
  await button(page, "Create match").click();
  await page.waitForURL("/m/*");

  const match = await server.call("GET", `/matches/${page.url().split("/").at(-1)}`);
  expect(match.moves.map(({ notation }) => notation)).toEqual(["f3", "e5", "g4"]);
  expect(match).toMatchObject({
    visibility: "unlisted",
    clock: { initial_ms: 180_000 },
    seats: [{ player: null }, { player: { name: "carol" } }],
  });
});

test("the computer takes up a game from a move", async ({ visitor }) => {
  const page = await visitor("alice");
  await paste(page, FOOLS_MATE);
  await button(page, "g4").click();
  await button(page, "Continue from here").click();
  await page.getByLabel("Play as").selectOption("White");
  await page.getByLabel("Opponent").selectOption("The computer");
  await page.getByLabel("Level").selectOption("5");
  await button(page, "Create match").click();
  await expect(page.getByRole("region", { name: "Game status" })).toContainText("White is checkmated");
});

test("a game that went on past a threefold repetition can be continued", async ({ visitor }) => {
  const page = await visitor("alice");
  await paste(page, "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *");
  await button(page, "e4").click();
  await button(page, "Continue from here").click();
  await button(page, "Create match").click();
  await expect(page).toHaveURL(/\/m\//);
});

test("a stalemate cannot be continued, and the reason is given", async ({ visitor, expectErrors }) => {
  const page = await visitor("alice");
  expectErrors(refused("4\\d\\d"));
  await paste(page, '[FEN "7k/8/8/6Q1/8/8/8/K7 w - - 0 1"]\n\n1. Qg6 *');
  await button(page, "Qg6").click();
  await button(page, "Continue from here").click();
  await button(page, "Create match").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/over|finished|end/);
});

test("a file that is not Unicode says what it was read as, and can be read as something else", async ({ page }) => {
  const buffer = Buffer.concat([Buffer.from(FOOLS_MATE.replace("Ada", "Müller").repeat(20)), Buffer.from([0x92])]);
  await page.goto("/replay");
  await page.locator("input[type=file]").setInputFiles({ name: "club.pgn", mimeType: "text/plain", buffer });

  await page.getByLabel("Read as").selectOption("UTF-8");

  await expect(gameRows(page).first()).toContainText("Müller");
  await expect(page.getByText("Some letters could not be read.")).toBeVisible();
});
