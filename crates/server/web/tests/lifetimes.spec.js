// Dialogs and other state belong to a page and an account, and end with either.

import { expect, refused } from "./fixtures.js";
import { button, holdReplies, moves, phoneTest, region, square } from "./phone.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

phoneTest("a dialog ends with Back, with its game, and with its account", async ({ server, phone }) => {
  const match = await server.match(["ann", "ben"]);
  const page = await phone("ann", "/leaderboards");
  const dialog = page.getByRole("dialog");
  await link(page, "ann").tap();
  await button(page, "Delete account").tap();
  await expect(dialog).toBeVisible();
  await page.goBack();
  await expect(dialog).toBeHidden();

  await page.goto(`/m/${match.id}`);
  await button(page, "Resign").tap();
  await expect(dialog).toBeVisible();
  await server.call("POST", `/matches/${match.id}/resign`, { as: "ben" });
  await expect(dialog).toBeHidden();

  await page.goto("/account");
  await button(page, "Delete account").tap();
  await expect(dialog).toBeVisible();
  const other = await page.context().newPage();
  await other.goto("/leaderboards");
  await other.evaluate((token) => localStorage.setItem("boardhall.token", token), (await server.signUp("ben")).token);
  await expect(dialog).toBeHidden();
  await expect(link(page, "ben")).toBeVisible();
});

async function openReplay(page) {
  await link(page, "Analysis").tap();
  await link(page, "replay the file").tap();
}

phoneTest("signing out closes the admin page and a pasted game", async ({ server, phone, expectErrors }) => {
  // The socket may be closed before the reply comes, and the page then checks its token.
  expectErrors(refused(401));
  await server.signUp("ann", { password: "a long password" });
  const page = await phone("ann", "/admin");
  await page.getByLabel("Admin token").fill(server.admin.token);
  await button(page, "Unlock").tap();
  await expect(page.getByLabel("Search players")).toBeVisible();
  await openReplay(page);
  await page.getByLabel("paste PGN").fill("1. e4 e5 *");
  await button(page, "Replay").tap();
  await expect(moves(page)).toHaveCount(2);

  await page.getByRole("banner").getByRole("link", { name: "ann" }).tap();
  await button(page, "Sign out").tap();
  await expect(link(page, "Sign in")).toBeVisible();

  await link(page, "Admin").tap();
  await expect(page.getByLabel("Admin token")).toBeVisible();
  await openReplay(page);
  await expect(page.getByLabel("paste PGN")).toBeVisible();
});

phoneTest("a premove ends with a takeback, and outlasts a look at earlier moves", async ({ server, phone }) => {
  const match = await server.play(await server.match(["ann", "ben"]), ["e4", "e5", "Nf3"]);
  const page = await phone("ann", `/m/${match.id}`);
  const premove = async () => {
    for (const name of ["d2", "d4"]) await square(page, name).tap();
    await expect(square(page, "d4")).toHaveAccessibleName(/premove/);
  };
  await premove();
  for (const as of ["ann", "ben"]) await server.call("POST", `/matches/${match.id}/offers/takeback`, { as });
  await expect(page.getByText("Your premove was cancelled")).toBeVisible();
  await expect(moves(page)).toHaveText(["e4", "e5"]);

  await server.play(match, ["Nc3"]);
  await expect(moves(page)).toHaveCount(3);
  await premove();
  await button(page, "Previous move").tap();
  await server.play(match, ["Nc6"]);

  await expect(moves(page)).toHaveText(["e4", "e5", "Nc3", "Nc6", "d4"]);
});

phoneTest(
  "a revoked token is not offered for copying, and a new name reaches the header",
  async ({ server, phone }) => {
    const page = await phone("ann", "/account");
    await button(page, "Issue a token").tap();
    await expect(page.getByText("Copy it now")).toBeVisible();

    await page.getByLabel("New password").fill("a long password");
    await button(page, "Set password").tap();

    await expect(region(page, "Tokens").getByRole("listitem")).toHaveCount(1);
    await expect(page.getByText("Copy it now")).toBeHidden();
    await server.call("PATCH", "/admin/players/ann", { as: server.admin, body: { name: "Annie" } });
    await link(page, "Leaderboards").tap();
    await expect(link(page, "Annie")).toBeVisible();
  },
);

phoneTest("a late reply to Join leaves the player on the page that they went to", async ({ server, phone }) => {
  await server.match(["ben"]);
  const page = await phone("ann", "/");
  const release = await holdReplies(page, "POST", "**/join");
  await button(page, "Join").tap();
  await page.getByRole("link", { name: "Analysis" }).tap();
  const replied = page.waitForResponse("**/join");

  release();
  await replied;

  await page.getByLabel("Position or PGN").fill("1. e4");
  await expect(page).toHaveURL("/analysis");
});
