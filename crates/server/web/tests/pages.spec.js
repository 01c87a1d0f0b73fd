// Profiles, leaderboards, the account and the admin page.

import { readFile } from "node:fs/promises";

import { expect, expectAccessible, refused, test } from "./fixtures.js";

const PASSWORD = "analytical engine";
const MARKUP = "<img src=x> & <b>";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true });

async function foolsMate(server, loser, winner) {
  const match = await server.match([loser, winner], { rated: true });
  const [white] = match.seats;
  await server.play(match, white.player.name === loser ? ["f3", "e5", "g4", "Qh4"] : ["e4", "f6", "d4", "g5", "Qh5"]);
}

async function signIn(page, name, password) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await press(page, "Sign in");
}

async function unlock(page, token) {
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Unlock");
}

async function downloadedPgn(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download PGN")]);
  return readFile(await download.path(), "utf8");
}

test("a profile shows ratings, a chart and every game", async ({ server, page }) => {
  for (let round = 0; round < 21; round++) await foolsMate(server, "Ben", "Ada L");
  const { rating } = (await server.call("GET", "/players/Ada L")).ratings.chess;
  await page.goto("/p/ada%20l");
  await expect(page.getByRole("button", { name: "21 wins, 0 draws, 0 losses", pressed: true })).toContainText(
    String(rating),
  );
  await expect(
    page.getByRole("img", { name: `Chess rating over 21 rated games: from 1000 to ${rating}` }),
  ).toBeVisible();
  await page.getByText("Show as a table").click();
  await expect(page.getByRole("table", { name: "Chess rating" }).getByRole("link")).toHaveCount(21);
  await expect(page.getByRole("link", { name: "Invite to a game" })).toHaveAttribute("href", "/?invite=Ada%20L");
  await expectAccessible(page);

  const games = page.getByRole("region", { name: "Games" }).getByRole("listitem");
  await expect(games).toHaveCount(20);
  await press(page, "Show more");
  await expect(games).toHaveCount(21);
  await expect(page.getByRole("button", { name: "Show more" })).toBeHidden();
  expect((await downloadedPgn(page)).match(/\[Event /g)).toHaveLength(21);

  await page.getByRole("button", { name: "Connect Four" }).click();
  await expect(page.getByRole("region", { name: "Connect Four rating" })).toContainText(
    "begins with the first rated game",
  );
});

test("a profile with no games, or no player, says so", async ({ visitor, expectErrors }) => {
  const page = await visitor(MARKUP);
  await page.goto("/account");
  await page.getByRole("link", { name: "Your profile" }).click();
  await expect(heading(page, MARKUP)).toBeVisible();
  await expect(page.getByText("No games yet.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Invite to a game" })).toBeHidden();
  await press(page, "Download PGN");
  await expect(page.getByText("no finished games of chess")).toBeVisible();

  expectErrors(refused(404));
  await page.goto("/p/nobody");
  await expect(heading(page, "There is no such player")).toBeVisible();
});

test("a new club's leaderboard offers its provisional ratings, and a reload keeps the choice", async ({
  server,
  visitor,
}) => {
  await foolsMate(server, "Ben", "Ada");
  const page = await visitor("Ada");
  await page.goto("/leaderboards");
  await expect(page.getByText("Every Chess rating is still provisional")).toBeVisible();
  await press(page, "Show provisional ratings");
  const rows = page.getByRole("row");
  await expect(rows).toHaveText([/Rank/, /1Ada You1162/, /2Ben 838/]);
  await page.reload();
  await expect(rows).toHaveCount(3);
  await expectAccessible(page);

  await page.getByLabel("Variant").selectOption("Chess960");
  await expect(page.getByText("No one has a Chess960 rating yet.")).toBeVisible();
  await page.getByRole("combobox", { name: "Game" }).selectOption("Connect Four");
  await expect(page.getByText("No one has a Connect Four rating yet.")).toBeVisible();
  await expect(page.getByLabel("Variant")).toBeHidden();
});

test("a leaderboard comes a page at a time, and bots have their own", async ({ server, page }) => {
  for (let place = 0; place <= 22; place++) {
    const { id } = await server.signUp(place ? `Player ${place}` : "Robot", { bot: place === 0 });
    await server.call("PUT", `/admin/players/${id}/ratings/chess`, {
      as: server.admin,
      body: { rating: 2000 - place },
    });
  }
  await page.goto("/leaderboards?provisional=true");
  const names = page.getByRole("table").getByRole("link");
  await expect(names).toHaveCount(20);
  await press(page, "Show more");
  await expect(names).toHaveCount(22);
  await expect(page.getByRole("link", { name: "Player 21" })).toBeFocused();
  await page.getByLabel("Bots").check();
  await expect(names).toHaveText(["Robot"]);
});

test("a player signs up, takes a new name and a password, and signs out and in", async ({
  server,
  page,
  expectErrors,
}) => {
  expectErrors(refused(409), refused(401), refused(403));
  await server.signUp("Ben");
  await page.goto("/account");
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Start playing");
  await expect(heading(page, "Your account")).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel("Your name").fill("ben");
  await press(page, "Rename");
  await expect(page.getByRole("alert")).toContainText(/taken/);
  await page.getByLabel("Your name").fill("Countess");
  await press(page, "Rename");
  await expect(page.getByRole("banner")).toContainText("Countess");

  await press(page, "Sign out");
  await expect(page.getByRole("dialog")).toContainText("You have no password");
  await press(page, "Cancel");
  await page.getByLabel("New password").fill("the first one");
  await press(page, "Set password");
  await page.getByLabel("Current password").fill("not that one");
  await page.getByLabel("New password").fill(PASSWORD);
  await press(page, "Change password");
  await expect(page.getByRole("alert")).toContainText(/password/);
  await page.getByLabel("Current password").fill("the first one");
  await press(page, "Change password");
  await expect(page.getByLabel("New password")).toHaveValue("");

  await press(page, "Sign out");
  await press(page, "I have a password");
  await signIn(page, "countess", PASSWORD);
  await expect(page.getByRole("button", { name: "Change password" })).toBeVisible();
});

test("the theme is remembered, and deleting an account is confirmed", async ({ server, visitor, expectErrors }) => {
  expectErrors(refused(401));
  const page = await visitor("Ada");
  await page.goto("/account");
  await page.getByLabel("Dark").check();
  await page.reload();
  await expect(page.getByLabel("Dark")).toBeChecked();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");

  await press(page, "Delete account");
  await press(page, "Cancel");
  expect((await server.call("GET", "/players/Ada")).name).toBe("Ada");
  await press(page, "Delete account");
  await press(page, "Delete for good");
  await expect(heading(page, "Welcome")).toBeVisible();
  await expect(server.call("GET", "/players/Ada")).rejects.toThrow("404");
});

test.describe("with a registration code", () => {
  test.use({ flags: "--registration code --registration-code knights-of-room-12" });

  test("signing up needs it", async ({ page, expectErrors }) => {
    expectErrors(refused(403));
    await page.goto("/account");
    await page.getByLabel("Registration code").fill("a guess");
    await press(page, "Start playing");
    await expect(page.getByRole("alert")).toContainText("code");
    await expectAccessible(page);
    await page.getByLabel("Registration code").fill("knights-of-room-12");
    await press(page, "Start playing");
    await expect(heading(page, "Your account")).toBeVisible();
  });
});

test.describe("on a private server with closed registration", () => {
  test.use({ flags: "--private --registration closed" });

  test("only a member sees a profile, and downloads its games", async ({ server, page }) => {
    await server.signUp("Ada", { password: PASSWORD });
    await foolsMate(server, "Ben", "Ada");
    await page.goto("/account");
    await expect(page.getByText("This server is private")).toBeVisible();
    await expect(page.getByText("Accounts here are made by the organisers")).toBeVisible();
    await expect(page.getByRole("button", { name: /Start playing|I am new here/ })).toBeHidden();
    await page.goto("/p/Ben");
    await expect(heading(page, "Members only")).toBeVisible();
    await signIn(page, "Ada", PASSWORD);
    await expect(heading(page, "Ben")).toBeVisible();
    expect(await downloadedPgn(page)).toContain('"Ben"');
  });

  test("the admin makes, finds, changes and deletes players", async ({ server, page }) => {
    const read = async () => (await server.call("GET", "/admin/players?search=Cl", { as: server.admin })).items;
    await server.signUp("Ben");
    await page.goto("/admin");
    await unlock(page, server.admin.token);
    const dialog = page.getByRole("dialog");
    await press(page, "New player");
    await dialog.getByLabel("Name").fill("Clio");
    await press(dialog, "Make player");
    const token = await page.getByRole("dialog", { name: "Clio's token" }).getByRole("textbox").inputValue();
    expect((await server.call("GET", "/me", { as: { token } })).name).toBe("Clio");
    await press(dialog, "Done");
    const row = page.getByRole("listitem");
    await expect(row).toHaveCount(2);
    await expectAccessible(page);

    await page.getByLabel("Search players").fill(" cl");
    await expect(row).toHaveText([/Clio/]);
    await press(row, "Edit");
    await dialog.getByLabel("Name", { exact: true }).fill("Cleo");
    await press(dialog, "Save");
    await press(row, "Password");
    await dialog.getByLabel("New password").fill(PASSWORD);
    await press(dialog, "Set password");
    await press(row, "Mute");
    await expect(row).toContainText("Muted");
    await press(row, "Ban");
    await press(dialog, "Ban");
    await expect(row).toContainText("Banned");
    expect(await read()).toMatchObject([{ name: "Cleo", has_password: true, muted: true, banned: true }]);

    await press(row, "Unban");
    await expect(row).not.toContainText("Banned");
    await press(row, "Delete");
    await press(dialog, "Delete for good");
    await expect(row).toHaveCount(0);
    expect(await read()).toEqual([]);
  });
});

test("the admin token is checked, and kept for one tab until it is locked", async ({ server, page, expectErrors }) => {
  expectErrors(refused(401));
  await page.goto("/admin");
  await unlock(page, "a guess");
  await expect(page.getByRole("alert")).toContainText("not this server's admin token");
  await expectAccessible(page);
  await unlock(page, ` ${server.admin.token} `);
  await expect(page.getByText("There are no players yet.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("There are no players yet.")).toBeVisible();
  expect(JSON.stringify(await page.context().storageState())).not.toContain(server.admin.token);
  await press(page, "Lock");
  await page.reload();
  await expect(page.getByLabel("Admin token")).toBeVisible();
});

test("a server without an admin token explains how to have one", async ({ server, page, expectErrors }) => {
  expectErrors(refused(404));
  server.admin.token = undefined;
  await server.restart();
  await page.goto("/admin");
  await unlock(page, "anything");
  await expect(page.getByRole("alert")).toContainText("open the link that it printed");
});

test("the admin reads, filters and removes chat", async ({ server, page }) => {
  const [first, second] = [await server.match(["Ada", "Ben"]), await server.match(["Ada", "Ben"])];
  const say = ({ id }, as, text) => server.call("POST", `/matches/${id}/chat`, { as, body: { text } });
  await say(first, "Ada", "Good luck");
  await say(first, "Ben", MARKUP);
  await say(second, "Ben", "Sorry");
  await page.goto("/admin?view=chat");
  await unlock(page, server.admin.token);
  const messages = page.getByRole("listitem").getByRole("paragraph");
  await expect(messages).toHaveText(["Sorry", MARKUP, "Good luck"]);
  await expectAccessible(page);

  await page.getByLabel("Player", { exact: true }).fill("ben");
  await press(page, "Filter");
  await expect(messages).toHaveText(["Sorry", MARKUP]);
  await page.getByLabel("Match").fill(`${server.url}/m/${first.id}`);
  await press(page, "Filter");
  await expect(messages).toHaveText([MARKUP]);
  await press(page, "Remove");
  await press(page.getByRole("dialog"), "Remove");
  await expect(messages).toHaveCount(0);
  await page.reload();
  await page.getByRole("link", { name: "Show all messages" }).click();
  await expect(messages).toHaveText(["Sorry", "Good luck"]);
});

test("a token for a bot is issued, copied and revoked", async ({ server, visitor }) => {
  const page = await visitor("ada");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/account");
  const rows = page.getByRole("region", { name: "Tokens" }).getByRole("listitem");
  await expect(rows).toHaveText([/This browser/]);
  await press(page, "Issue a token");
  await press(page, "Copy token");
  await expect(page.getByText("Token copied.")).toBeVisible();
  const as = { token: await page.evaluate(() => navigator.clipboard.readText()) };
  expect(await server.call("GET", "/me", { as })).toMatchObject({ name: "ada" });
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);

  await rows.getByRole("button", { name: "Revoke" }).click();
  await press(page.getByRole("dialog"), "Revoke");
  await expect(rows).toHaveText([/This browser/]);
  await expect(page.getByLabel("New token")).toBeHidden();
  await expect(server.call("GET", "/me", { as })).rejects.toThrow("401");
});

test.describe("with room for one socket a player", () => {
  test.use({ flags: "--max-sockets 1" });

  test("a second tab says why it cannot connect, and does once the first has closed", async ({ server, visitor }) => {
    await server.signUp("Ada");
    const page = await visitor("Ada");
    const isSignedIn = new Promise((resolve) => {
      page.on("websocket", (ws) => ws.on("framereceived", ({ payload }) => payload.includes('"ok"') && resolve()));
    });
    await page.goto("/");
    await isSignedIn;

    const second = await page.context().newPage();
    await second.goto("/");

    await expect(second.getByText("too many tabs")).toBeVisible();
    await page.close();
    await expect(second.getByText("too many tabs")).toBeHidden();
  });
});
