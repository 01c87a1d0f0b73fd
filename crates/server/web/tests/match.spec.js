import { readFile } from "node:fs/promises";

import { OUTAGE, expect, expectAccessible, test } from "./fixtures.js";

const CLOCK = { initial_ms: 600_000, increment_ms: 2000 };

const status = (page) => page.getByRole("region", { name: "Game status" });
const moves = (page) => page.getByRole("region", { name: "Moves" }).getByRole("listitem").getByRole("button");
const log = (page) => page.getByRole("log");
const seat = (page, name) => page.getByRole("group", { name, exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const square = (page, name) => page.locator(`[data-square="${name}"]`);

/** Opens the match in a page for each name; null is a guest. */
async function open(visitor, match, names) {
  const pages = [];
  for (const name of names) {
    const page = await visitor(name ?? undefined);
    await page.goto(`/m/${match.id}`);
    await expect(status(page)).toBeVisible();
    pages.push(page);
  }
  return pages;
}

/** Clicks a move in any of the games. */
async function click(page, move) {
  await expect(status(page)).toContainText("Your turn");
  if (move.includes(",")) return page.locator(`[data-cell="${move}"]`).click();
  if (move.length === 1) return page.locator(`[data-column="${move}"]`).click();
  await square(page, move.slice(0, 2)).click();
  await square(page, move.slice(2)).click();
}

async function say(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await press(page, "Send");
}

/** Opens Alice's page. `sent` and `received` may change a socket frame, or drop it by returning nothing. */
async function openIntercepted(visitor, match, { sent = (frame) => frame, received = (frame) => frame }) {
  const page = await visitor("alice");
  await page.routeWebSocket("**/api/v1/ws?*", (browser) => {
    const server = browser.connectToServer();
    const relay = (transform, to) => async (text) => {
      const frame = await transform(JSON.parse(text), browser);
      if (frame) to.send(JSON.stringify(frame));
    };
    browser.onMessage(relay(sent, server));
    server.onMessage(relay(received, browser));
  });
  await page.goto(`/m/${match.id}`);
  await expect(status(page)).toBeVisible();
  return page;
}

for (const { game, script, winner, cause } of [
  { game: "chess", script: "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7", winner: "White", cause: "Black is checkmated" },
  { game: "connect_four", script: "3 4 3 4 3 4 3", winner: "Red", cause: "Red made 4 in a row" },
  { game: "tic_tac_toe", script: "0,0 1,0 1,1 2,2 0,1 2,1 0,2", winner: "X", cause: "X made 3 in a row" },
]) {
  test(`two people play ${game} through a reload and a restart to a rematch, while a third watches`, async ({
    server,
    visitor,
    expectErrors,
  }) => {
    expectErrors(OUTAGE);
    const match = await server.match(["alice", "bob"], { game, clock: CLOCK, rated: true });
    const [alice, bob, guest] = await open(visitor, match, ["alice", "bob", null]);
    await expect(alice.getByText("1 watching")).toBeVisible();
    await expect(alice).toHaveTitle(/Your turn/);
    await expect(bob).not.toHaveTitle(/Your turn/);
    await say(alice, "good luck");
    await expect(log(bob)).toContainText("alice good luck");

    for (const [ply, move] of script.split(" ").entries()) {
      if (ply === 3) await bob.reload();
      if (ply === 4) {
        await server.stop();
        await expect(alice.getByText("Connection lost")).toBeVisible();
      }
      await click(ply % 2 ? bob : alice, move);
      if (ply === 4) await server.start();
      for (const page of [alice, bob, guest]) await expect(moves(page)).toHaveCount(ply + 1);
    }

    await expect(status(alice)).toContainText(`You won${cause}`);
    await expect(status(bob)).toContainText(`You lost${cause}`);
    await expect(status(guest)).toContainText(`${winner} won${cause}`);
    await expect(guest.locator("#announcer")).toContainText(cause);
    await expect(seat(bob, winner)).toContainText(/\+\d+/);
    await expect(log(bob).getByText("good luck")).toHaveCount(1);
    await expect(log(guest)).toBeEmpty();
    await expectAccessible(alice);

    await press(bob, "Rematch");
    await press(alice, "Accept");
    await expect(status(bob)).toContainText("Your turn");
    await expect(alice).toHaveURL(bob.url());
    await expect(guest).toHaveURL(bob.url());
    await alice.goBack();
    await expect(alice.getByRole("link", { name: "Go to the rematch" })).toBeVisible();
  });
}

test("a friend joins by the link, which can be copied without the clipboard API", async ({ server, visitor, page }) => {
  const [alice] = await open(visitor, await server.match(["alice"]), ["alice"]);
  await expectAccessible(alice);
  await alice.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    document.addEventListener("copy", () => (window.copied = String(getSelection())));
  });
  await press(alice, "Copy link");
  await expect(alice.getByText("Link copied.")).toBeVisible();
  await page.goto(await alice.evaluate(() => window.copied));
  await expect(status(page)).toContainText("Chess · No clock · Casual");
  await press(page, "Join game");
  await page.getByLabel("Your name").fill("bob");
  await press(page, "Start playing");
  await expect(status(alice)).toContainText("Your turn");
  await say(alice, "welcome");
  await expect(log(page)).toContainText("welcome");
  await press(page, "Abort");
  await expect(status(alice)).toContainText("Black called it off");
});

test("an invitation is accepted, declined or cancelled", async ({ server, visitor }) => {
  const [alice, bob] = [await visitor("alice"), await visitor("bob")];
  for (const [page, label, outcome] of [
    [bob, "Accept", "White to move"],
    [alice, "Cancel game", "Game aborted"],
    [bob, "Decline", "The invitation was declined"],
  ]) {
    await page.goto(`/m/${(await server.match(["alice"], { invite: "bob" })).id}`);
    await press(page, label);
    await expect(status(page)).toContainText(outcome);
  }
});

test("offers are declined, withdrawn and accepted", async ({ server, visitor }) => {
  const match = await server.play(await server.match(["alice", "bob"]), ["e4", "e5", "Nf3"]);
  const [alice, bob] = await open(visitor, match, ["alice", "bob"]);
  await press(alice, "Takeback");
  await expect(status(bob)).toContainText("White asks for a takeback");
  await expectAccessible(bob);
  await press(bob, "Accept");
  await expect(moves(alice)).toHaveText(["e4", "e5"]);
  await press(alice, "Offer draw");
  await press(bob, "Decline");
  await expect(alice.getByText("The draw was declined.")).toBeVisible();
  await press(bob, "Offer draw");
  await press(bob, "Withdraw");
  await expect(status(alice)).not.toContainText("offers a draw");
  await press(alice, "Offer draw");
  await press(bob, "Accept");
  await expect(status(alice)).toContainText("The players agreed to a draw");
});

test("an offer that arrives does not move Resign", async ({ server, visitor }) => {
  const match = await server.play(await server.match(["alice", "bob"]), ["e4", "e5"]);
  const [alice] = await open(visitor, match, ["alice"]);
  const resign = alice.getByRole("button", { name: "Resign" });
  const before = await resign.boundingBox();
  await server.call("POST", `/matches/${match.id}/offers/draw`, { as: "bob" });
  await expect(alice.getByRole("button", { name: "Accept" })).toBeVisible();
  expect(await resign.boundingBox()).toEqual(before);
});

test("a spectator who is studying a game stays with it when its rematch starts", async ({ server, visitor }) => {
  const match = await server.play(await server.match(["alice", "bob"]), ["f3", "e5", "g4", "Qh4"]);
  const [guest, other] = await open(visitor, match, [null, "carol"]);
  await moves(guest).first().click();
  await expect(other.getByText("2 watching")).toBeVisible();

  for (const as of ["alice", "bob"]) await server.call("POST", `/matches/${match.id}/offers/rematch`, { as });

  await expect(guest.getByRole("link", { name: "Go to the rematch" })).toBeVisible();
  await expect(other).not.toHaveURL(guest.url());
  await expect(other.getByText("1 watching")).toBeVisible();
  await server.call("POST", `/matches/${match.id}/chat`, { as: "carol", body: { text: "a quick one" } });
  await expect(log(guest)).toContainText("a quick one");
});

test("a rematch offer says when the opponent has left", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"]);
  const [alice, bob] = await open(visitor, match, ["alice", "bob"]);
  await server.play(match, ["f3", "e5", "g4", "Qh4"]);
  await press(alice, "Rematch");
  await expect(status(alice)).toContainText("Waiting for an answer to the rematch");
  await bob.close();
  await expect(status(alice)).toContainText("Black has left");
});

test("a bar leads back to a real-time game until it ends", async ({ server, visitor }) => {
  await server.match(["alice", "carol"]);
  const match = await server.match(["alice", "bob"], { clock: CLOCK });
  const [alice] = await open(visitor, match, ["alice"]);
  await expect(status(alice)).toContainText("the game is aborted");
  await server.play(match, ["e4", "e5"]);
  const bar = alice.getByRole("link", { name: "You have a game in progress" });
  await alice.goto("/leaderboards");
  await expect(bar).toBeVisible();
  await expectAccessible(alice);
  await bar.click();
  await expect(alice).toHaveURL(`/m/${match.id}`);
  await expect(bar).toBeHidden();
  await alice.goBack();
  await expect(bar).toBeVisible();
  await server.call("POST", `/matches/${match.id}/resign`, { as: "bob" });
  await expect(bar).toBeHidden({ timeout: 15_000 });
});

test("on a phone, a message out of view is signalled until it is seen", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"]);
  const [alice] = await open(visitor, match, ["alice"]);
  await alice.setViewportSize({ width: 360, height: 640 });
  await expect(log(alice)).not.toBeInViewport();
  for (const text of ["hello", "good luck"])
    await server.call("POST", `/matches/${match.id}/chat`, { as: "bob", body: { text } });
  await press(alice, "2 new messages");
  await expect(log(alice).getByText("good luck")).toBeInViewport();
  await expect(alice.getByRole("button", { name: "new message" })).toBeHidden();
});

test("resigning asks first, and the others play on", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob", "carol"], {
    game: "tic_tac_toe",
    options: { size: 5, players: 3 },
  });
  const [bob] = await open(visitor, match, ["bob"]);
  await press(bob, "Resign");
  await press(bob, "Cancel");
  await press(bob, "Resign");
  await bob.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(seat(bob, "O")).toContainText("Out");
  await server.call("POST", `/matches/${match.id}/resign`, { as: "alice" });
  await expect(status(bob)).toContainText("Triangle is the last one left");
});

test("a draw is claimed at the third repetition", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"], { options: { draws: "claim" } });
  await server.play(match, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" "));
  const [alice] = await open(visitor, match, ["alice"]);
  await press(alice, "Claim draw");
  await expect(status(alice)).toContainText("The same position kept coming back");
});

test("a clock shows tenths, and a bare king cannot win on time", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"], {
    options: { position: "4k3/8/8/8/8/8/8/R3K3 w - -" },
    clock: { initial_ms: 2000, increment_ms: 0 },
  });
  const [guest] = await open(visitor, match, [null]);
  const clock = guest.getByRole("timer", { name: "White" });
  await expect(clock).toHaveText("0:02.0");
  await server.play(match, ["Ra2", "Ke7"]);
  await expect(status(guest)).toContainText("White ran out of time, but Black cannot mate");
  await expect(clock).toHaveText("0:00.0");
});

test("a move shows at once, and rolls back with the reason when it is refused", async ({ server, visitor }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const sent = (frame) => (frame.type === "move" ? released.then(() => ({ ...frame, move: "e2e5" })) : frame);
  const alice = await openIntercepted(visitor, await server.match(["alice", "bob"]), { sent });
  await click(alice, "e2e4");
  await expect(square(alice, "e4")).toHaveAccessibleName(/pawn/);
  release();
  await expect(alice.getByText(/Your move was not played\. \w+/)).toBeVisible();
  await expect(square(alice, "e4")).not.toHaveAccessibleName(/pawn/);
  await expect(status(alice)).toContainText("Your turn");
});

test("a move is sent again with its ply after `unavailable`, and a missed event is caught up", async ({
  server,
  visitor,
}) => {
  const match = await server.match(["alice", "bob"]);
  const plies = [];
  const alice = await openIntercepted(visitor, match, {
    sent: (frame, browser) => {
      if (frame.type !== "move" || plies.push(frame.ply) > 1) return frame;
      browser.send(JSON.stringify({ type: "error", id: frame.id, code: "unavailable", detail: "try again" }));
    },
    received: (frame) => (frame.type === "played" && frame.ply === 2 ? null : frame),
  });
  await click(alice, "e2e4");
  await expect(moves(alice)).toHaveText(["e4"]);
  expect(plies).toEqual([0, 0]);
  await server.play(match, ["e5", "Nf3"]);
  await expect(moves(alice)).toHaveText(["e4", "e5", "Nf3"]);
});

test("a premove is played, checks are counted, and earlier moves can be looked at", async ({ server, visitor }) => {
  const match = await server.play(await server.match(["alice", "bob"], { options: { variant: "three_check" } }), [
    "e4",
  ]);
  const [alice] = await open(visitor, match, ["alice"]);
  await square(alice, "f1").click();
  await square(alice, "b5").click();
  await server.play(match, ["d5"]);
  await expect(seat(alice, "White")).toContainText("2 checks to go");
  await press(alice, "Flip board");
  expect((await square(alice, "a1").boundingBox()).y).toBeLessThan((await square(alice, "a8").boundingBox()).y);
  await alice.keyboard.press("ArrowLeft");
  await expect(square(alice, "f1")).toHaveAccessibleName(/bishop/);
  await alice.keyboard.press("End");
  await expect(square(alice, "b5")).toHaveAccessibleName(/bishop/);
});

test("markup in names and chat stays text, and chat can be removed or muted", async ({ server, visitor }) => {
  const [name, text] = ["<img src=x onerror=alert(1)>", "<script>alert(1)</script><i>hi</i>"];
  const match = await server.match([name, "bob"]);
  const [mallory, bob] = await open(visitor, match, [name, "bob"]);
  await say(mallory, text);
  await expect(log(bob)).toHaveText(`${name} ${text}`);
  await expect(seat(bob, "White")).toContainText(name);
  await press(bob, "Mute");
  await expect(log(bob)).toBeHidden();
  await server.call("DELETE", `/admin/matches/${match.id}/chat/players/1`, { as: server.admin });
  await expect(log(mallory)).toBeEmpty();
});

test("players read the spectators' chat only once the game is over", async ({ server, visitor }) => {
  const match = await server.match(["alice", "bob"]);
  const [alice, carol] = await open(visitor, match, ["alice", "carol"]);
  await say(carol, "try e4");
  await expect(log(carol)).toContainText("try e4");
  await expect(log(alice)).toBeEmpty();
  await server.call("POST", `/matches/${match.id}/resign`, { as: "bob" });
  await expect(log(alice)).toHaveText("carol spectator try e4");
});

test("the board and every clock fit a phone and a desktop", async ({ server, visitor }) => {
  const alice = await visitor("alice");
  for (const [others, settings, cells] of [
    [["bob"], { game: "chess" }, "[data-square]"],
    [["bob"], { game: "connect_four", options: { rows: 12, columns: 5 } }, "[data-column]"],
    [["bob", "carol", "dave"], { game: "tic_tac_toe", options: { size: 9, players: 4 } }, "[data-cell]"],
  ]) {
    await alice.goto(`/m/${(await server.match(["alice", ...others], { ...settings, clock: CLOCK })).id}`);
    await expect(alice.getByRole("timer")).toHaveCount(others.length + 1);
    for (const [width, height] of [
      [360, 640],
      [740, 360],
      [1280, 720],
    ]) {
      await alice.setViewportSize({ width, height });
      const parts = [
        alice.locator(cells).first(),
        alice.locator(cells).last(),
        ...(await alice.getByRole("timer").all()),
      ];
      for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  }
});

test("a wrong link says that there is no such game", async ({ page }) => {
  for (const id of ["nonsense", crypto.randomUUID()]) {
    await page.goto(`/m/${id}`);
    await expect(page.getByRole("heading", { name: "There is no such game" })).toBeVisible();
  }
});

test.describe("on a private server with no chat", () => {
  test.use({ flags: "--private --chat off --away-seconds 1" });

  test("a win is claimed from an absent opponent, and the PGN is downloaded", async ({ server, visitor }) => {
    const match = await server.play(await server.match(["alice", "bob"], { clock: CLOCK }), ["e4", "e5", "Nf3"]);
    const [alice] = await open(visitor, match, ["alice"]);
    await expect(alice.getByRole("region", { name: "Chat" })).toBeHidden();
    await press(alice, "Sound");
    await expect(async () => {
      await press(alice, "Claim win");
      await expect(status(alice)).toContainText("Black left the game", { timeout: 3000 });
    }).toPass();
    const [download] = await Promise.all([alice.waitForEvent("download"), press(alice, "Save PGN")]);
    expect(await readFile(await download.path(), "utf8")).toContain("Nf3");
  });
});
