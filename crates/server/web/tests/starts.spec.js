// A real-time game starts only when its players are there, and they are told.

import { expect } from "./fixtures.js";
import { CLOCK, button, phoneTest, region, status } from "./phone.js";

/** Notes each sound and notification in `window.told`, in a tab that is not in front. */
function recordAlerts() {
  window.told = [];
  document.hasFocus = () => false;
  OscillatorNode.prototype.start = () => window.told.push("sound");
  OscillatorNode.prototype.stop = () => {};
  window.Notification = class {
    static permission = "granted";
    constructor(text) {
      window.told.push(text);
    }
  };
}

phoneTest("an invitation that is accepted waits for its host, who is called", async ({ server, phone }) => {
  const ben = await phone("ben", "/");
  const ann = await phone("ann");
  await ann.addInitScript(recordAlerts);
  await ann.goto("/");
  await button(region(ann, "Online now"), "Invite ben").tap();
  await expect(ann.getByText("They are online")).toBeVisible();
  await button(ann, "Create game").tap();
  await expect(status(ann)).toContainText("Waiting for ben");
  await ann.getByRole("link", { name: "Leaderboards" }).tap();

  await button(ben, "Accept").tap();

  await expect(status(ben)).toContainText("Waiting for ann");
  await expect(ann).toHaveTitle(/Your game is ready/);
  expect((await server.call("GET", "/me/matches", { as: "ann" })).items).toMatchObject([{ status: "waiting" }]);
  await ann.getByRole("link", { name: "Go to it" }).tap();
  await expect(ben).toHaveTitle(/Game started/);
  await expect
    .poll(() => ann.evaluate(() => window.told))
    .toEqual(expect.arrayContaining(["sound", "Your game is ready", "Game started"]));
});

phoneTest("an open game shows that its host is offline, and its joiner can leave", async ({ server, phone }) => {
  const options = { size: 7, connect: 4, players: 3, lines: ["horizontal", "vertical"] };
  const match = await server.match(["ann"], { game: "tic_tac_toe", options, clock: CLOCK, wait_for_players: true });
  const page = await phone("ben", "/");
  await expect(region(page, "Open games")).toContainText(/Offline.*3 players · Winning lines: horizontal, vertical/);

  await button(page, "Join").tap();
  await button(page, "Leave").tap();

  await expect(button(page, "Join game")).toBeVisible();
  expect(await server.call("GET", `/matches/${match.id}`)).toMatchObject({ status: "waiting" });
});

phoneTest("a search goes on across pages, until any game starts", async ({ server, phone }) => {
  const open = await server.match(["ann"], { clock: CLOCK });
  const page = await phone("ann", "/");
  const seekElsewhere = async () => {
    await button(page, "Chess 10+0 Rapid").tap();
    await page.getByRole("link", { name: "Leaderboards" }).tap();
    await expect(page.getByText("Finding an opponent: Chess 10+0")).toBeVisible();
  };
  await seekElsewhere();
  await server.call("POST", `/matches/${open.id}/join`, { as: "ben" });
  await expect(page.getByText("another game has started")).toBeVisible();

  await page.getByRole("link", { name: "Boardhall", exact: true }).tap();
  await seekElsewhere();
  const ticket = await server.call("POST", "/queue", { as: "cat", body: { game: "chess", clock: CLOCK } });

  await expect(page).toHaveURL(`/m/${ticket.match_id}`);
});

phoneTest("home follows a move, a decline and an ending as they happen", async ({ server, phone }) => {
  await server.signUp("cat");
  const [game, invitation] = [await server.match(["ben", "ann"]), await server.match(["ann"], { invite: "cat" })];
  const page = await phone("ann", "/");
  await expect(region(page, "Your games")).toContainText("Their turn");

  await server.play(game, ["e4"]);
  await expect(region(page, "Your games")).toContainText("Your turn");
  await server.call("POST", `/matches/${invitation.id}/abort`, { as: "cat" });
  await expect(page.getByText("cat declined your invitation")).toBeVisible();
  await server.call("POST", `/matches/${game.id}/resign`, { as: "ben" });

  await expect(region(page, "Finished games").getByRole("listitem")).toHaveText([/Declined/, /Won/]);
});

phoneTest(
  "open games are found behind one's own, and a friend's game for three stays private",
  async ({ server, phone }) => {
    await server.match(["ben"]);
    for (let count = 0; count < 31; count++) await server.match(["ann"]);
    const page = await phone("ann", "/?invite=ben");
    await expect(region(page, "Open games").getByRole("listitem", { includeHidden: true })).toHaveText([/ben/]);

    await page.getByRole("combobox", { name: "Game" }).selectOption("Tic-tac-toe");
    await page.getByLabel("Board size").fill("5");
    await page.getByLabel("Players").fill("3");
    await button(page, "Create game").tap();

    await page.waitForURL("/m/*");
    expect(await server.call("GET", `/matches/${page.url().split("/").at(-1)}`)).toMatchObject({
      visibility: "unlisted",
    });
  },
);

phoneTest("a hidden tab starts no game, and its player is called when the other comes", async ({ server, phone }) => {
  const match = await server.match(["ann"], { clock: CLOCK, wait_for_players: true });
  const [ann, ben] = [await phone("ann", `/m/${match.id}`), await phone("ben", `/m/${match.id}`)];
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await expect(status(ann)).toContainText("Waiting");
  await ann.evaluate(setHidden, true);
  await expect(status(ben)).toContainText("They are not at the board");

  await button(ben, "Join game").tap();

  await expect(ann).toHaveTitle(/Your game is ready/);
  await expect(status(ben)).toContainText("Waiting for ann");
  await ann.evaluate(setHidden, false);
  await expect(status(ann)).toContainText("Your turn");
});

phoneTest("a player is called each time the other comes, and told if it is called off", async ({ server, phone }) => {
  const match = await server.match(["ann", "ben"], { clock: CLOCK, wait_for_players: true });
  const ben = await phone("ben", "/leaderboards");
  await expect(ben).toHaveTitle(/Your game is ready/);
  await ben.getByRole("heading", { name: "Leaderboards" }).tap();
  await expect(ben).not.toHaveTitle(/ready/);

  const ann = await phone("ann", `/m/${match.id}`);
  await expect(ben).toHaveTitle(/Your game is ready/);
  await button(ann, "Cancel game").tap();

  await expect(ben.getByText("Your game was called off.")).toBeVisible();
  await expect(ben).not.toHaveTitle(/ready/);
});
