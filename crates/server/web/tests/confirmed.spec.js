// The page shows what the server has confirmed, or says that it is waiting.

import { OUTAGE, expect, test } from "./fixtures.js";
import { CLOCK, button, holdReplies, phoneTest, region, status } from "./phone.js";

const BLITZ = { game: "chess", clock: { initial_ms: 180_000, increment_ms: 2000 } };

/** Whether a newcomer to the queue would meet anybody. */
async function hasTicket(server) {
  const { status: outcome } = await server.call("POST", "/queue", { as: "probe", body: BLITZ });
  return outcome === "matched";
}

phoneTest(
  "a search that is cancelled offline says so, and ends once it can",
  async ({ server, phone, expectErrors }) => {
    expectErrors(OUTAGE);
    const page = await phone("ann", "/");
    await button(page, "Chess 3+2 Blitz").tap();
    await expect(button(page, "Chess 3+2 Blitz")).toContainText("1 waiting");

    await page.context().setOffline(true);
    await button(page, "Cancel").tap();
    await expect(page.getByRole("heading", { name: "Cancelling the search" })).toBeVisible();
    await page.context().setOffline(false);

    await expect(page.getByRole("heading", { name: "Quick pairing" })).toBeVisible();
    expect(await hasTicket(server)).toBe(false);
  },
);

phoneTest(
  "a reload before the queue's reply leaves no ticket, and Cancel stops a new game",
  async ({ server, phone }) => {
    const page = await phone("ann", "/");
    await holdReplies(page, "POST", "**/queue");
    await button(page, "Chess 3+2 Blitz").tap();
    await expect(button(page, "Chess 3+2 Blitz")).toContainText("1 waiting");
    await Promise.all([
      page.waitForResponse((reply) => reply.url().endsWith("/queue") && reply.status() === 204),
      page.reload(),
    ]);
    expect(await hasTicket(server)).toBe(false);

    const release = await holdReplies(page, "POST", "**/matches");
    await button(page, "Custom game").tap();
    await button(page, "Create game").tap();
    await button(page, "Cancel").tap();
    release();

    await expect
      .poll(async () => (await server.call("GET", "/matches?player=ann")).items)
      .toMatchObject([{ status: "aborted" }]);
    await expect(page).toHaveURL("/");
  },
);

phoneTest("a silent cut shows within three seconds, and the clock stands", async ({ server, phone }) => {
  const match = await server.play(await server.match(["ann", "ben"], { clock: CLOCK }), ["e4", "e5"]);
  const page = await phone("ann");
  let isCut = false;
  await page.routeWebSocket("**/api/v1/ws?*", (browser) =>
    browser.connectToServer().onMessage((text) => isCut || browser.send(text)),
  );
  await page.clock.install();
  await page.goto(`/m/${match.id}`);
  const clock = page.getByRole("timer", { name: "White" });
  await expect(clock).toHaveClass(/running/);

  isCut = true;
  await page.clock.runFor(3000);

  expect(await page.getByText("Waiting for the server").isVisible()).toBe(true);
  const shown = await clock.textContent();
  await page.clock.runFor(2000);
  await expect(clock).toHaveText(shown);
  isCut = false;
  await expect(clock).not.toHaveClass(/unknown/);
});

test.describe("with a short limit on being away", () => {
  test.use({ flags: "--away-seconds 6" });

  phoneTest("a first move and a claim count down", async ({ server, phone }) => {
    const match = await server.match(["ann", "ben"], { clock: CLOCK });
    const page = await phone("ann", `/m/${match.id}`);
    await expect(status(page)).toContainText(/aborted in 0:5\d/);

    await server.play(match, ["e4", "e5", "Nf3"]);

    await expect(status(page)).toContainText(/claim the game in 0:0\d/);
    await expect(button(page, "Claim win")).toBeDisabled();
    await button(page, "Claim win").tap();
    await expect(status(page)).toContainText("Black left the game");
  });
});

phoneTest("chat says who will read it, and is shut while nobody would", async ({ server, phone }) => {
  const match = await server.match(["ann"], { clock: { initial_ms: 36 * 3_600_000 } });
  const [host, visitor] = [await phone("ann", `/m/${match.id}`), await phone("ben", `/m/${match.id}`)];
  await expect(status(visitor)).toContainText("1 day 12 hours");
  for (const page of [host, visitor]) await expect(page.getByText("Chat opens once")).toBeVisible();
  await expect(visitor.getByRole("textbox", { name: "Message" })).toBeHidden();

  await button(visitor, "Join game").tap();

  await expect(host.getByText("Only your opponent sees what you write")).toBeVisible();
});

phoneTest("a profile's figures agree, and lead to no private game", async ({ server, phone }) => {
  const match = await server.match(["ann", "ben"], { rated: true, visibility: "unlisted" });
  await server.call("POST", `/matches/${match.id}/resign`, { as: "ben" });

  const page = await phone("cat", "/p/ann");

  await expect(page.getByText("Highest ever 1162, lowest 1000")).toBeVisible();
  await expect(region(page, "Games")).toContainText("Their games are private");
  await expect(page.locator(`a[href*="${match.id}"]`)).toHaveCount(0);
});
