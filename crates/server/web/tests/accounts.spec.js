// An account is not lost by accident.

import { expect, refused } from "./fixtures.js";
import { button, expectUncovered, phoneTest, status } from "./phone.js";

phoneTest("a password is suggested after a game, until there is one", async ({ server, phone }) => {
  const match = await server.play(await server.match(["ann", "ben"]), ["f3", "e5", "g4"]);
  const page = await phone("ann", "/");
  await page.getByRole("link", { name: "vs ben" }).tap();
  await expect(status(page)).toBeVisible();
  await server.call("POST", `/matches/${match.id}/moves`, { as: "ben", body: { move: "Qh4" } });
  await expectUncovered(button(page, "Set a password"));
  await page.goto("/");

  await button(page, "Set a password").tap();
  await page.getByLabel("New password").fill("a long password");
  await button(page, "Set password").tap();

  await expect(button(page, "Set a password")).toBeHidden();
  await server.call("POST", "/sessions", { body: { name: "ann", password: "a long password" } });
});

phoneTest("a reset and a ban each say why they signed the player out", async ({ server, phone, expectErrors }) => {
  expectErrors(refused(401));
  const change = (body) => server.call("PATCH", "/admin/players/ann", { as: server.admin, body });
  const page = await phone("ann", "/account");
  await expect(button(page, "Sign out")).toBeVisible();

  await change({ password: "a long password" });
  await expect(page.getByText("an organiser set a new password")).toBeVisible();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("ann");
  await page.getByLabel("Password", { exact: true }).fill("a long password");
  await button(page, "Sign in").tap();
  await expect(button(page, "Sign out")).toBeVisible();

  await page.goto("about:blank");
  await change({ banned: true });
  await page.goto("/");
  await expect(page.getByText("an organiser has banned this account")).toBeVisible();
});

phoneTest("a sign-up whose reply is lost keeps its name", async ({ phone, expectErrors }) => {
  expectErrors(/net::ERR_FAILED/);
  const page = await phone(undefined, "/");
  await page.route("**/players", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const signUp = async () => {
    await page.getByLabel("Name to play under").fill("ann");
    await button(page, "Enter").tap();
  };
  await signUp();
  await expect(page.getByText("cannot be reached")).toBeVisible();

  await page.reload();
  await signUp();

  await expect(page.getByRole("banner").getByRole("link", { name: "ann" })).toBeVisible();
});
