import { expect, expectAccessible, OUTAGE, refused, test } from "./fixtures.js";

const MATCH_PAGE = /\/m\/[\da-f-]{36}$/;
const BLITZ = { game: "chess", clock: { initial_ms: 180_000, increment_ms: 2000 } };
const FIRST_LOAD_BYTES = 150_000;

const button = (within, name) => within.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name });
const queueResponse = (page, method) =>
  page.waitForResponse(
    (answer) => answer.url().includes("/queue") && answer.request().method() === method && answer.ok(),
  );

/** Asks for a game of blitz, and waits until the server holds the ticket. */
async function seekBlitz(page) {
  await Promise.all([queueResponse(page, "POST"), button(page, "Chess 3+2 Blitz").click()]);
}

/** Returns the server's record of the match that the page has opened. */
async function openedMatch(page, server) {
  await expect(page).toHaveURL(MATCH_PAGE);
  return server.call("GET", `/matches/${page.url().split("/").at(-1)}`);
}

const namesIn = (match) => match.seats.map(({ player }) => player?.name);

test("two newcomers are paired, whether the name or the game comes first", async ({ server, visitor }) => {
  const [ann, ben] = [await visitor(), await visitor()];
  await ann.goto("/");
  await button(ann, "Chess 3+2 Blitz").click();
  await ann.getByRole("dialog").getByLabel("Your name").fill("Ann");
  await Promise.all([queueResponse(ann, "POST"), ann.keyboard.press("Enter")]);
  await expect(ann.getByRole("heading", { name: "Finding an opponent" })).toBeVisible();
  await expect(ann.getByRole("timer")).toHaveText(/^0:\d\d$/);
  await expectAccessible(ann);

  await ben.goto("/");
  await ben.getByLabel("Name to play under").fill(" Ben ");
  await button(ben, "Chess 3+2 Blitz").click();
  const match = await openedMatch(ben, server);
  expect(match).toMatchObject({ ...BLITZ, rated: true });
  expect(namesIn(match)).toEqual(["Ann", "Ben"]);
  await expect(ann).toHaveURL(ben.url());
});

test("a name that is taken is refused in place", async ({ server, page, expectErrors }) => {
  expectErrors(refused(409));
  await server.signUp("ann");
  await page.goto("/");
  await page.getByLabel("Name to play under").fill("Ann");
  await page.keyboard.press("Enter");
  await expect(region(page, "Welcome").getByRole("alert")).toContainText("taken");
  await page.getByLabel("Name to play under").fill("Annie");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "Annie" })).toBeVisible();
});

for (const [way, leave] of Object.entries({
  cancelling: (page) => button(page, "Cancel").click(),

  "leaving the site": (page) => page.goto("about:blank"),
})) {
  test(`${way} withdraws the ticket`, async ({ server, visitor }) => {
    const page = await visitor("ann");
    await page.goto("/");
    await seekBlitz(page);
    // Asking again returns the ticket that the page holds.
    const { id } = await server.call("POST", "/queue", { as: "ann", body: BLITZ });
    await leave(page);
    await expect.poll(() => server.call("GET", `/queue/${id}`, { as: "ann" })).toMatchObject({ status: "cancelled" });
    await expect(page.getByRole("timer")).toBeHidden();
  });
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`the search carries on after a restart by ${signal}`, async ({ server, visitor, expectErrors }) => {
    expectErrors(OUTAGE, refused(404));
    const page = await visitor("ann");
    await page.goto("/");
    await seekBlitz(page);
    await server.restart(signal);
    await server.call("POST", "/queue", { as: "ben", body: BLITZ });
    expect(namesIn(await openedMatch(page, server)).sort()).toEqual(["ann", "ben"]);
  });
}

test("a game for a friend is reached by its link, and stays out of the hall", async ({ server, visitor }) => {
  const page = await visitor("ann");
  await page.goto("/");
  await button(page, "Play a friend").click();
  await page.getByRole("combobox", { name: "Clock" }).selectOption("No clock");
  await button(page, "Create game").click();
  const match = await openedMatch(page, server);
  expect(match).toMatchObject({ status: "waiting", visibility: "unlisted", clock: null });
  expect((await server.call("GET", "/matches?status=waiting")).items).toEqual([]);

  const friend = await visitor("ben");
  await friend.goto(page.url());
  await friend.getByRole("button", { name: /join/i }).click();
  await expect.poll(() => openedMatch(page, server)).toMatchObject({ status: "in_progress" });
});

test("a custom game shows a refusal in place, and is then listed for others to join", async ({
  server,
  visitor,
  expectErrors,
}) => {
  expectErrors(refused(422));
  const [ann, ben] = [await visitor("ann"), await visitor("ben")];
  await ben.goto("/");
  await ann.goto("/");
  await button(ann, "Custom game").click();
  const dialog = ann.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Game" }).selectOption("Tic-tac-toe");
  await dialog.getByLabel("Your side").selectOption("O");
  await dialog.getByLabel("Board size").fill("9");
  await dialog.getByLabel("Players").fill("3");
  await dialog.getByRole("combobox", { name: "Clock" }).selectOption("Days");
  await dialog.getByLabel("Rated").check();
  await button(dialog, "Create game").click();
  await expect(dialog.getByRole("alert")).toContainText(/rated/i);
  await dialog.getByText("More options").click();
  await expectAccessible(ann);
  await dialog.getByLabel("Rated").uncheck();
  await button(dialog, "Create game").click();
  expect(await openedMatch(ann, server)).toMatchObject({
    options: { size: 9, connect: 3, players: 3 },
    clock: { initial_ms: 3 * 86_400_000 },
  });

  await expect(region(ben, "Open games")).toContainText("1 of 3 seated");
  await button(ben, "Join").click();
  expect(namesIn(await openedMatch(ben, server))).toEqual(["ben", "ann", undefined]);
});

test("a start position brings its own board size", async ({ server, visitor }) => {
  const page = await visitor("ann");
  await page.goto("/");
  await button(page, "Custom game").click();
  await page.getByRole("combobox", { name: "Game" }).selectOption("Connect Four");
  await page.getByText("More options").click();
  await page.getByLabel("Start position").fill(" 1|4|0|1|0|| ");
  await page.keyboard.press("Enter");
  expect(await openedMatch(page, server)).toMatchObject({ position: "1|4|0|1|0||" });
});

test("an invitation arrives at once, to be declined or accepted", async ({ server, visitor }) => {
  const [ann, ben] = [await visitor("ann"), await visitor("ben")];
  const unwanted = await server.match(["cat"], { invite: "ben" });
  await ben.goto("/");
  await button(region(ben, "Invitations"), "Decline").click();
  await expect(region(ben, "Invitations")).toBeHidden();
  expect(await server.call("GET", `/matches/${unwanted.id}`)).toMatchObject({ aborted: { reason: "declined" } });

  await ann.goto("/?invite=ben");
  await expect(ann.getByLabel("Friend's name")).toHaveValue("ben");
  await button(ann, "Create game").click();
  await expect(region(ben, "Invitations")).toContainText("ann");
  await expectAccessible(ben);
  await button(ben, "Accept").click();
  expect(await openedMatch(ben, server)).toMatchObject({ status: "in_progress" });
  await expect(ann).toHaveURL(ben.url());
});

test("games where it is your turn come first, and a refresh leaves the focus alone", async ({ server, visitor }) => {
  await server.match(["ann", "ben"]);
  await server.match(["cat", "ann"]);
  await server.match(["<b>dan"]);
  const page = await visitor("ann");
  await page.goto("/");
  await expect(region(page, "Your games").getByRole("listitem")).toHaveText([/ben.*Your turn/, /cat.*Their turn/]);
  const join = button(page.getByRole("listitem").filter({ hasText: "<b>dan" }), "Join");
  await join.focus();
  await server.match(["eve"]);
  await expect(region(page, "Open games").getByRole("listitem")).toHaveText([/dan/, /eve/]);
  await expect(join).toBeFocused();
});

test("a live board follows the play, and the first load is light", async ({ server, page }, testInfo) => {
  const match = await server.match(["ann", "ben"], { game: "tic_tac_toe" });
  for (const game of ["chess", "connect_four"]) await server.match(["cat", "dan"], { game });
  await page.goto("/");
  const preview = region(page, "Live games").getByRole("link", { name: "ann vs ben" });
  const centre = preview.locator('[data-cell="1,1"]');
  await expect(centre).toBeVisible();
  await expect(centre.locator("svg")).toHaveCount(0);
  await server.play(match, ["1,1"]);
  await expect(centre.locator("svg")).toHaveCount(1);

  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  testInfo.annotations.push({ type: "bytes transferred", description: String(bytes) });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);
  await expectAccessible(page);
  await preview.click();
  await expect(page).toHaveURL(`/m/${match.id}`);
});
