import { OUTAGE, expect, test } from "./fixtures.js";

const CLOCK_MS = 4000;
const DOWN_MS = 15_000;

const status = (page) => page.getByRole("region", { name: "Game status" });

async function openPages(visitor, match, names) {
  const pages = await Promise.all(names.map((name) => visitor(name)));
  for (const page of pages) {
    await page.goto(`/m/${match.id}`);
    await expect(status(page)).toBeVisible();
  }
  return pages;
}

test("a server that is down for 15 s costs a mover with 4 s left under a second", async ({
  server,
  visitor,
  expectErrors,
}) => {
  test.slow();
  expectErrors(OUTAGE);
  const match = await server.match(["alice", "bob"], { clock: { initial_ms: CLOCK_MS }, rated: true });
  const [alice, bob] = await openPages(visitor, match, ["alice", "bob"]);
  await server.play(match, ["e4", "e5"]);
  await expect(status(alice)).toContainText("Your turn");

  await server.stop("SIGKILL");
  // Each move is made while the server is down, so that no thinking time is in what the clocks show.
  for (const name of ["g1", "f3"]) await alice.locator(`[data-square="${name}"]`).click();
  for (const name of ["b8", "c6"]) await bob.locator(`[data-square="${name}"]`).click();
  await alice.waitForTimeout(DOWN_MS);
  await server.start();

  const after = await server.call("GET", `/matches/${match.id}?after=${match.seq + 3}&wait=10`);
  expect(after).toMatchObject({ ply: 4, result: null });
  for (const remaining of after.clock.remaining_ms) expect(remaining).toBeGreaterThan(CLOCK_MS - 1000);
});

test("a page shows that the clock is held until the mover is back", async ({ server, visitor, expectErrors }) => {
  expectErrors(OUTAGE);
  const match = await server.match(["alice", "bob"], { clock: { initial_ms: 60_000 } });
  await server.play(match, ["e4", "e5"]);
  const [bob] = await openPages(visitor, match, ["bob"]);

  await server.restart("SIGKILL");

  const clock = bob.getByRole("timer", { name: "White’s clock" });
  await expect(status(bob)).toContainText("paused until White is back");
  await expect(clock).toHaveClass(/held/);
  await expect(bob.getByRole("button", { name: "Claim win" })).toBeHidden();
  await openPages(visitor, match, ["alice"]);
  await expect(clock).toHaveClass(/running/);
  await expect(status(bob)).not.toContainText("paused");
});
