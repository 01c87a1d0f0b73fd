// Errors use the form's own words, beside the field.

import { expect, refused } from "./fixtures.js";
import { button, phoneTest, status } from "./phone.js";

phoneTest("a new game's faults show at their fields", async ({ server, phone, expectErrors }) => {
  expectErrors(refused(404), refused(422));
  const page = await phone("ann", "/?invite=nobody");
  const expectFault = async (label, words) => {
    await button(page, "Create game").tap();
    await expect(page.getByLabel(label)).toHaveAccessibleDescription(words);
    await expect(page.getByRole("dialog").getByRole("alert")).toBeInViewport();
  };
  await expectFault("Friend's name", "Nobody here has that name");
  await page.getByLabel("Friend's name").fill("");

  await page.getByRole("combobox", { name: "Game" }).selectOption("Tic-tac-toe");
  await page.getByLabel("Line to win").fill("5");
  await expectFault("Line to win", "Line to win: It can only be 3 with these settings");

  await page.getByRole("combobox", { name: "Game" }).selectOption("Chess");
  await page.getByText("More options").tap();
  await page.getByLabel("Custom pieces").fill("Q");
  await expectFault("Custom pieces", /a letter, an equals sign and its moves/);
  await page.getByLabel("Custom pieces").fill("q = RN");
  await page.getByLabel("Rated").check();
  await expectFault("Rated", "Only a game for two, with the usual rules and start, can be rated");

  await page.getByLabel("Rated").uncheck();
  await button(page, "Create game").tap();
  await expect(page.getByText("Custom pieces: Q=RN")).toBeVisible();
  expect((await server.call("GET", "/me/matches", { as: "ann" })).items).toMatchObject([
    { options: { pieces: { Q: "RN" } } },
  ]);
});

phoneTest("a draw that is claimed too soon is explained without the API's words", async ({ server, phone }) => {
  const match = await server.match(["ann", "ben"], { options: { draws: "claim" } });
  const page = await phone("ann", `/m/${match.id}`);

  await button(status(page), "Claim draw").tap();

  await expect(page.getByText("A draw can be claimed once a position has come three times")).toBeVisible();
});
