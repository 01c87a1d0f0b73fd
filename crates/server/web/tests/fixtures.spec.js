// The other tests rely on these checks being able to fail.

import { expect, expectAccessible, OUTAGE, test } from "./fixtures.js";

const FAULTS = {
  "a console error": () => console.error("broken"),
  "an uncaught error": () => new Promise((resolve) => setTimeout(() => (setTimeout(resolve), JSON.parse("{")))),
  "a violation of the Content-Security-Policy": () => document.body.setAttribute("style", "color: red"),
};

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`expected to fail: ${name}`, async ({ page }) => {
    await page.goto("/replay");
    await expect(page.getByRole("heading", { name: "Replay a game" })).toBeVisible();
    await page.evaluate(fault);
    test.fail();
  });
}

test("an unlabelled button is not accessible", async ({ page }) => {
  await page.goto("/replay");
  await page.evaluate(() => document.body.append(document.createElement("button")));
  await expect(expectAccessible(page)).rejects.toThrow("button-name");
});

test("a restarted server keeps its address, players and matches", async ({ server, visitor, expectErrors }) => {
  const match = await server.match(["alice", "bob"]);
  const page = await visitor("alice");
  expectErrors(OUTAGE);
  await server.restart();
  await page.goto("/replay");
  await expect(page.getByRole("link", { name: "alice" })).toBeVisible();
  expect((await server.play(match, ["e4", "e5"])).ply).toBe(2);
});
