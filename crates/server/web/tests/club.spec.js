// A teacher's whole job, with no terminal.

import { readFile } from "node:fs/promises";

import { expect, expectAccessible, refused, test } from "./fixtures.js";
import { button, doubleTap, region, status } from "./phone.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const LIST = "Chess club\n\nName\tGroup\tFirst name\tLast name\nAdaL\t7B\tAda\tLovelace\nBenO\t7B\tBen\tOkri\n";

const tab = (page, name) => page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name }).click();

async function expectSound(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path(), "utf8");
}

async function signIn(visitor, slip) {
  const [, name, password] = await slip.locator("dd").allTextContents();
  const page = await visitor(undefined, PHONE);
  await page.goto("/");
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").tap();
  await expect(page.locator("#header")).toContainText(name);
  return page;
}

test("from an empty folder to a finished tournament, a report dealt with and an exported table", async ({
  server,
  visitor,
  expectErrors,
}) => {
  test.slow();
  await server.stop();
  server.admin.token = undefined;
  await server.start();
  const teacher = await visitor(undefined, { viewport: { width: 900, height: 640 } });
  await teacher.goto(server.log.match(/http\S+\/setup#\w+/)[0]);
  await teacher.getByLabel("The club's name").fill("Hill School Chess");
  await teacher.getByLabel("Your name").fill("Ms Hall");
  await teacher.getByLabel("Password").fill("a long password");
  await button(teacher, "Become the admin").dblclick();
  await teacher.getByLabel("Who may join").selectOption("closed");
  await teacher.getByLabel("Who may see").selectOption("true");
  await expectSound(teacher);
  await button(teacher, "Save").click();
  await expect(teacher.getByText("The settings are saved.")).toBeVisible();
  await expect(teacher).toHaveTitle(/Hill School Chess/);

  await tab(teacher, "Add a class");
  expectErrors(refused(400));
  await teacher.getByLabel("Or paste").fill(`${LIST}adal\t7B`);
  await expect(teacher.getByRole("list", { name: "Faults" })).toContainText("Row 6");
  await teacher
    .getByLabel("Choose a CSV")
    .setInputFiles({ name: "7b.csv", mimeType: "text/csv", buffer: Buffer.from(LIST.replaceAll("\t", ";")) });
  await expect(region(teacher, "Preview")).toContainText("Ada Lovelace");
  await button(teacher, "Add 2 players").dblclick();
  const slips = region(teacher, "Slips").getByRole("listitem");
  await expect(slips).toHaveCount(2);
  await expectSound(teacher);
  const [ada, ben] = [await signIn(visitor, slips.first()), await signIn(visitor, slips.last())];
  await teacher.getByRole("link", { name: "Replay" }).click();
  await button(teacher, "Cancel").click();
  await button(teacher, "Done").click();
  await button(teacher, "Leave").click();

  await teacher.getByRole("link", { name: "Tournaments" }).click();
  await button(teacher, "New tournament").click();
  await teacher.getByRole("textbox", { name: "Name" }).fill("7B Swiss");
  await teacher.getByRole("combobox", { name: /^For\b/ }).selectOption("7B");
  await teacher.getByRole("spinbutton", { name: "Rounds" }).fill("1");
  await button(teacher, "Create").click();
  await button(teacher, "Start").click();
  await expect(status(ada)).toContainText("Your turn");
  await ben.getByLabel("Message", { exact: true }).fill("You are <b>rubbish");
  await button(ben, "Send").tap();
  await expect(ada.getByRole("log")).toContainText("rubbish");
  await button(ada, "Block or report").tap();
  await ada.getByLabel("Or tell the organisers").fill("Ben was rude to me.");
  await expectSound(ada);
  await doubleTap(button(ada, "Send report"));
  await button(ada, "Block or report").tap();
  await button(ada, "Block").tap();
  await expect(ada.getByRole("log")).not.toContainText("rubbish");
  for (const [page, from, to] of [
    [ada, "e2", "e4"],
    [ben, "f7", "f6"],
    [ada, "d2", "d4"],
    [ben, "g7", "g5"],
    [ada, "d1", "h5"],
  ]) {
    await expect(status(page)).toContainText("Your turn");
    for (const name of [from, to]) await page.locator(`[data-square="${name}"]`).tap();
    await expect(status(page)).not.toContainText(/Your turn|Sending/);
  }
  await expect(region(teacher, "Podium")).toContainText("AdaL");

  await teacher.goto("/");
  await teacher.getByRole("link", { name: "A report is waiting" }).click();
  await expect(region(teacher, "Reports").getByRole("listitem")).toHaveCount(1);
  await expect(teacher.getByRole("group", { name: "The game's chat" })).toContainText("You are <b>rubbish");
  await expectSound(teacher);
  await button(teacher, "Mute").click();
  await expect(teacher.getByText("BenO is muted.")).toBeVisible();
  await button(teacher, "Close report").click();
  await expect(teacher.getByText("The report is closed.")).toBeVisible();
  await tab(teacher, "Files");
  await teacher.getByLabel("Group").selectOption("7B");
  expect(await saved(teacher, button(teacher, "Ladder (CSV)"))).toContain("1,AdaL,1,1,1,0,0");
  expect(await saved(teacher, button(teacher, "Save a backup"))).toMatch(/^SQLite format 3/);
  await tab(teacher, "Log");
  await expect(region(teacher, "Log")).toContainText("Ms Hall changed BenO (muted: true)");
  await ada.goto("/account");
  expect(JSON.parse(await saved(ada, ada.getByRole("button", { name: /^Save my games/ }))).blocks).toHaveLength(1);
});

test("an organiser on a phone resets a group, sets a rating and voids a game", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"], { game: "tic_tac_toe", rated: true });
  await server.play(match, ["0,0", "1,0", "0,1", "1,1", "0,2"]);
  await server.signUp("tutor");
  await server.call("PATCH", "/admin/players/tutor", { as: server.admin, body: { role: "organiser" } });
  const page = await visitor("tutor", PHONE);
  await page.goto("/leaderboards?view=ladder&game=tic_tac_toe");
  await expect(page.getByRole("row", { name: /alice/ })).toContainText("1");
  await expectSound(page);
  await page.goto(`/m/${match.id}`);
  await button(page, "Void").tap();
  await button(page.getByRole("dialog"), "Void").tap();
  await expect(page.getByText("Void: this game does not count.")).toBeVisible();

  await page.goto("/admin");
  await expect(page.getByRole("link", { name: "Settings" })).toHaveCount(0);
  const actions = page.getByRole("group", { name: "bob" });
  await button(actions, "Edit").tap();
  await page.getByRole("dialog").getByLabel("Group").fill("8C");
  await button(page, "Save").tap();
  await button(actions, "Rating").tap();
  await page.getByRole("spinbutton").fill("1400");
  await button(page, "Set rating").tap();
  await expect(page.getByText("bob is now rated 1400.")).toBeVisible();
  await expectSound(page);
  await page.goto("/admin?group=8C");
  await button(page, "New slips for the group").tap();
  await doubleTap(button(page, "Make new slips"));
  const [, name, password] = await region(page, "Slips")
    .locator("dd")
    .nth(2)
    .waitFor()
    .then(() => page.locator("dd").allTextContents());
  await expectSound(page);
  expect((await server.call("POST", "/sessions", { body: { name, password } })).player.group).toBe("8C");

  await button(page, "Done").tap();
  await button(page, "Add a pupil").tap();
  await page.getByRole("dialog").getByLabel(/^Name/).fill('Cy "the, Late"');
  await button(page, "Add").tap();
  await expect(region(page, "Slips")).toContainText('Cy "the, Late"');
  await button(page, "Done").tap();
  await button(page, "Move or delete the group").tap();
  await page.getByLabel("Move them").fill("9C");
  await button(page, "Move").tap();
  const groups = async () => (await server.call("GET", "/admin/groups", { as: "tutor" })).items;
  await expect.poll(groups).toEqual([{ name: "9C", players: 2 }]);
});

test.describe("on a private server with fixed phrases", () => {
  test.use({ flags: "--private --chat phrases" });

  test("the admin token leads to players and boards, and the page says what a flag fixes", async ({
    server,
    page,
    visitor,
  }) => {
    const match = await server.match(["alice", "bob"], { game: "chess" });
    const alice = await visitor("alice", PHONE);
    await alice.goto(`/m/${match.id}`);
    await alice.getByLabel("Phrase").selectOption("Good luck");
    await button(alice, "Send").tap();
    await expect(alice.getByRole("log").getByText("Good luck")).toBeInViewport();
    await expect(alice.getByLabel("Message", { exact: true })).toBeHidden();
    await expectSound(alice);

    await page.goto("/admin?view=chat");
    await page.getByLabel("Admin token").fill(server.admin.token);
    await button(page, "Unlock").click();
    await page.getByRole("link", { name: "Board", exact: true }).click();
    await expect(page.getByRole("log")).toContainText("Good luck");
    await page.goto("/p/alice");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("alice");
    await page.goto("/admin?view=settings");
    await expect(page.getByLabel("Who may see")).toBeDisabled();
    await expect(page.getByText("The server was started with this setting")).toHaveCount(2);
  });
});
