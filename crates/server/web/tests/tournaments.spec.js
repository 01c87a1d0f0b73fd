// A small tournament of each format, from its form to its podium.

import { readFile } from "node:fs/promises";

import { OUTAGE, expect, expectAccessible, refused, test } from "./fixtures.js";
import { button, doubleTap, region, status } from "./phone.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const FIRST_WINS = ["0,0", "1,0", "0,1", "1,1", "0,2"];
const SECOND_WINS = ["2,2", ...FIRST_WINS];

async function make(server, players, settings) {
  for (const name of players) await server.signUp(name);
  const body = { name: "Cup", game: "tic_tac_toe", players, round_gap_ms: 0, ...settings };
  return (await server.call("POST", "/tournaments", { as: server.admin, body })).id;
}

const start = (server, id) => server.call("POST", `/tournaments/${id}/start`, { as: server.admin });

async function gameOf(server, name) {
  const read = async () => (await server.call("GET", "/me/matches", { as: name })).items[0];
  await expect.poll(read).toBeTruthy();
  return read();
}

async function win(server, name) {
  const match = await gameOf(server, name);
  await server.play(match, match.seats[0].player.name === name ? FIRST_WINS : SECOND_WINS);
}

async function organiser(server, visitor, path, options) {
  const page = await visitor(undefined, options);
  await page.goto("/admin");
  await page.getByLabel("Admin token").fill(server.admin.token);
  await button(page, "Unlock").click();
  await expect(button(page, "Lock")).toBeVisible();
  await page.goto(path);
  return page;
}

async function expectSound(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

const winner = (page) => region(page, "Podium").getByRole("listitem").first();

test("a Swiss is made, joined by its link and played, on phones", async ({ server, visitor, expectErrors }) => {
  await Promise.all(["bob", "<b>cy"].map((name) => server.signUp(name)));
  const boss = await organiser(server, visitor, "/tournaments", PHONE);
  await button(boss, "New tournament").tap();
  await boss.getByRole("textbox", { name: "Name" }).fill("Autumn <i>Swiss</i>");
  await boss.getByRole("combobox", { name: "Game" }).selectOption("tic_tac_toe");
  await expectSound(boss);
  await doubleTap(button(boss, "Create"));
  await expect(boss.getByRole("heading", { level: 1 })).toHaveText("Autumn <i>Swiss</i>");
  expect((await server.call("GET", "/tournaments")).items).toHaveLength(1);

  const ann = await visitor(undefined, PHONE);
  await ann.goto(await boss.getByLabel("The tournament's link").inputValue());
  await button(ann, "Join").tap();
  await ann.getByLabel("Your name").fill("ann");
  await button(ann, "Start playing").tap();
  await expect(region(ann, "Your place")).toContainText("You are in.");
  expectErrors(refused(404), refused(409));
  await button(boss, "Enter players").tap();
  await boss.getByLabel("Names").fill("bob\n\n nobody \n<b>cy");
  await button(boss, "Enter").tap();
  await expect(boss.getByLabel("Names")).toHaveValue("nobody");
  await button(boss, "Cancel").tap();
  await button(boss, "Start").tap();
  await expect(boss.getByText(/can have at most 3/)).toBeVisible();
  await button(boss, "Settings").tap();
  await boss.getByRole("spinbutton", { name: "Rounds", exact: true }).fill("1");
  await button(boss, "Save").tap();
  await button(boss, "Start").tap();

  await expect(status(ann)).toContainText("Your turn");
  await expect(region(boss, "Top boards").getByRole("link")).toHaveCount(1);
  await expectSound(boss);
  const match = await gameOf(server, "bob");
  for (const [ply, cell] of FIRST_WINS.entries()) {
    if (ply % 2 === 1) await server.call("POST", `/matches/${match.id}/moves`, { as: "bob", body: { move: cell } });
    else {
      await expect(status(ann)).toContainText("Your turn");
      await ann.locator(`[data-cell="${cell}"]`).tap();
      await expect(status(ann)).not.toContainText(/Your turn|Sending/);
    }
  }
  await expect(status(ann)).toContainText("You won");
  await expect(region(ann, "Podium").getByRole("listitem")).toContainText(["<b>cy", "ann", "bob"], { timeout: 15_000 });
  await expectSound(ann);
});

test("a round robin over the board is printed, tapped in, corrected and saved", async ({ server, visitor }) => {
  const id = await make(server, ["ann", "bob", "Zoë"], { format: "round_robin", venue: "board", pace: "manual" });
  const page = await organiser(server, visitor, `/t/${id}?view=pairings`, PHONE);
  const projector = await visitor();
  await projector.goto(`/t/${id}?view=projector`);
  await button(page, "Start").tap();
  await expect(region(projector, "Pairings")).toContainText("Zoë");
  await expectSound(projector);
  await expectSound(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(region(page, "Pairings")).toContainText("bob");
  await page.emulateMedia({ media: null });

  for (const [index, result] of ["½–½", "1–0", "1–0"].entries()) {
    if (index > 0) await doubleTap(button(page, `Pair round ${index + 1}`));
    await expect(region(page, "Pairings").getByRole("heading")).toHaveText(`Round ${index + 1}`);
    await doubleTap(button(page, result));
    await expect(button(page, result)).toHaveAttribute("aria-pressed", "true");
  }
  await expect(winner(projector)).toContainText("Zoë");
  await button(page, "More results").tap();
  await button(page, "ann won by forfeit").tap();
  await expect(winner(projector)).toContainText("ann");

  await page.getByRole("link", { name: "Crosstable" }).tap();
  await expect(region(page, "Crosstable").getByRole("row").nth(1).getByRole("cell")).toHaveText([
    "1",
    "ann",
    "",
    "1",
    "+",
    "2",
  ]);
  await expectSound(page);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save CSV").tap()]);
  expect(await readFile(await saved.path(), "utf8")).toMatch(/^\uFEFFrank,name.*Zoë/s);
});

test("a knockout's bracket fills in, through a restart", async ({ server, page, expectErrors }) => {
  const id = await make(server, ["ann", "bob", "cy"], { format: "knockout" });
  await page.goto(`/t/${id}?view=bracket`);
  await expect(region(page, "Bracket")).toContainText("drawn at the start");
  await start(server, id);
  await expect(region(page, "Bracket").getByRole("listitem")).toHaveText([/annBye/, /bob0cy0/, /To be decided/]);

  expectErrors(OUTAGE);
  await server.restart();
  for (let games = 0; games < 4; games++) await win(server, "cy");

  await expect(winner(page)).toContainText("cy");
  await expect(region(page, "Bracket").getByRole("listitem").last()).toHaveText("ann0cy2 (won)");
  await expectSound(page);
});

test("an arena counts down, takes its player from game to game, and lets them pause", async ({ server, visitor }) => {
  const starts_at = new Date(Date.now() + 3_600_000).toISOString();
  const id = await make(server, ["ann", "bob"], { format: "arena", duration_ms: 600_000, starts_at });
  const ann = await visitor("ann", PHONE);
  await ann.goto("/");
  await region(ann, "Tournaments").getByRole("link").tap();
  await expect(ann.getByRole("timer")).toHaveText(/^59:\d\d$/);
  await start(server, id);

  await expect(ann).toHaveURL(`/m/${(await gameOf(server, "ann")).id}`);
  await win(server, "ann");
  await expect(status(ann)).toContainText("You won");
  await expect(ann).toHaveURL(`/m/${(await gameOf(server, "ann")).id}`);
  await ann.getByRole("link", { name: "Cup" }).tap();
  await button(ann, "Pause").tap();
  await expect(region(ann, "Your place")).toContainText("You have paused.");
  await win(server, "ann");
  await expect(region(ann, "Standings").getByRole("row").nth(1)).toContainText("Streak");
  await expectSound(ann);

  await server.call("POST", `/tournaments/${id}/finish`, { as: server.admin });
  await expect(winner(ann)).toHaveText("ann1st 4");
});

test("in a large field, the organiser gives a bye and withdraws, and a player far down sees their place", async ({
  server,
  visitor,
}) => {
  const names = Array.from({ length: 55 }, (_, index) => `p${index + 1}`);
  const id = await make(server, names, { format: "swiss", rounds: 3, venue: "board" });
  const [boss, last] = [await organiser(server, visitor, `/t/${id}`), await visitor("p55")];
  await last.goto(`/t/${id}`);
  await expect(region(last, "Your place")).toContainText("You are in.");

  await button(boss, "Show more").click();
  await button(boss, "Manage p55").click();
  await button(boss, "Give a bye").click();
  await expect(boss.getByRole("row").last()).toContainText("Bye in round 1");
  await button(boss, "Manage p54").click();
  await button(boss, "Withdraw").click();
  await expect(boss.getByRole("row")).toHaveCount(55);
  await button(boss, "Start").click();

  await expect(region(last, "Your place")).toContainText("2 of 54, with ½ point");
  await boss.getByRole("link", { name: "Crosstable" }).click();
  await expect(boss.getByRole("row").nth(2)).toContainText("½ bye");
  await expectSound(boss);
});
