// The admin page's webhooks.

import { once } from "node:events";
import { createServer } from "node:http";

import { expect, expectAccessible, refused, test } from "./fixtures.js";

test.use({ flags: "--webhook-private-addresses" });

test("the admin adds a hook, sees why a delivery failed, and deletes it, on a phone", async ({
  server,
  visitor,
  expectErrors,
}) => {
  const receiver = createServer((_, response) => response.writeHead(500).end());
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}/${"long-".repeat(20)}`;
  const page = await visitor(undefined, { viewport: { width: 360, height: 640 } });
  await page.goto("/admin?view=webhooks");
  await page.getByLabel("Admin token").fill(server.admin.token);
  await page.getByRole("button", { name: "Unlock" }).click();

  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByLabel("URL").fill(url);
  await page.getByLabel("Event types").fill("player.joined");
  expectErrors(refused(400));
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("player.created");
  await page.getByLabel("Event types").fill("player.created, match.ended");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("textbox").first()).toHaveValue(/^whsec_/);
  await page.getByRole("button", { name: "Done" }).click();
  await server.signUp("ann");
  await expect(page.getByText(url)).toBeVisible();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.getByRole("link", { name: "Deliveries" }).click();
  await expect(async () => {
    await page.getByRole("button", { name: "Refresh" }).click();
    await expect(page.getByRole("listitem")).toContainText("the receiver replied 500", { timeout: 1000 });
  }).toPass();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.getByRole("link", { name: "Webhooks" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("There are no webhooks.")).toBeVisible();
  receiver.close();
});
