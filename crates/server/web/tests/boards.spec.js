import { expect, expectAccessible, test } from "./fixtures.js";

const PROMOTING = "7k/P7/8/8/8/8/7p/4K3 w - - 0 1";

/** Opens a new match between alice and bob as one of them, and returns helpers that operate its board. */
async function openBoard({ server, visitor }, settings, { as = "alice", ...contextOptions } = {}) {
  const match = await server.match(["alice", "bob"], settings);
  const page = await visitor(as, contextOptions);
  await page.goto(`/m/${match.id}`);
  const square = (name) => page.locator(`[data-square="${name}"]`);
  const moves = async () => (await server.call("GET", `/matches/${match.id}`)).moves.map(({ notation }) => notation);
  return {
    page,
    square,
    reply: (...replies) => server.play(match, replies),
    drag: (from, to) => square(from).dragTo(square(to)),
    expectMoves: (...expected) => expect.poll(moves).toEqual(expected),
    expectLabel: (name, rest) => expect(square(name)).toHaveAccessibleName(rest ? `${name}, ${rest}` : name),
    async click(...names) {
      for (const name of names) await square(name).click();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

test("a dragged piece moves, and goes back from an illegal square", async ({ server, visitor }) => {
  const { page, drag, click, expectMoves, expectLabel } = await openBoard({ server, visitor });
  await drag("e2", "e5");
  await expectLabel("e2", "white pawn");
  await click("g1");
  await expect(page.getByRole("gridcell", { name: "legal move" })).toHaveCount(2);
  await expectAccessible(page);
  await drag("e2", "e4");
  await expectMoves("e4");
});

test("a finger drags, taps and promotes on a flipped board", async ({ server, visitor }) => {
  const phone = { as: "bob", hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } };
  const settings = { options: { position: PROMOTING }, moves: ["Ke2"] };
  const { page, square, reply, expectMoves, expectLabel } = await openBoard({ server, visitor }, settings, phone);
  await expect(page.getByRole("gridcell").first()).toHaveAccessibleName("h1");
  await square("h8").tap({ trial: true });
  const devTools = await page.context().newCDPSession(page);
  for (const [type, name] of Object.entries({ touchStart: "h8", touchMove: "g7", touchEnd: null })) {
    const box = name && (await square(name).boundingBox());
    const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expectMoves("Ke2", "Kg7");
  await reply("Ke3");
  await expectLabel("e3", "white king");
  await square("h2").tap();
  await square("h1").tap();
  await page.getByRole("button", { name: "Knight" }).tap();
  await expectMoves("Ke2", "Kg7", "Ke3", "h1=N");
});

test("the promotion picker offers custom pieces, and can be left", async ({ server, visitor }) => {
  const options = { position: PROMOTING, pieces: { C: "RN" }, promotions: ["Q", "C"] };
  const { page, click, drag, press, expectMoves, expectLabel } = await openBoard({ server, visitor }, { options });
  const picker = page.getByRole("dialog", { name: "Promote to" });
  await click("a7", "a8");
  await expect(picker.getByRole("button")).toHaveCount(2);
  await expectAccessible(page);
  await press("Escape");
  await expect(picker).toBeHidden();
  await drag("a7", "a8");
  await picker.getByRole("button", { name: "Piece C" }).click();
  await expectMoves("a8=C+");
  await expectLabel("a8", "white piece C");
  await expectLabel("h8", "black king, in check");
});

test("a premove is played when legal, and not when cancelled or illegal", async ({ server, visitor }) => {
  const { square, click, drag, reply, expectMoves, expectLabel } = await openBoard(
    { server, visitor },
    {},
    { as: "bob" },
  );
  await click("e7", "e5");
  await expectLabel("e5", "premove");
  await reply("e4");
  await expectMoves("e4", "e5");

  await drag("b8", "c6");
  await expectLabel("c6", "premove");
  await square("a4").click({ button: "right" });
  await expectLabel("c6");
  await reply("Nf3");
  await expectLabel("f3", "white knight");
  await click("d7", "d6");
  await expectMoves("e4", "e5", "Nf3", "d6");

  await drag("e5", "d4");
  await reply("Bc4");
  await expectLabel("d4");
  await click("h7", "h6");
  await expectMoves("e4", "e5", "Nf3", "d6", "Bc4", "h6");
});

test("a piece stays in hand while the opponent moves", async ({ server, visitor }) => {
  const { page, square, reply, expectMoves, expectLabel } = await openBoard({ server, visitor }, {}, { as: "bob" });
  await square("g8").hover();
  await page.mouse.down();
  await square("f6").hover();
  await reply("d4");
  await expectLabel("f6", "legal move");
  await page.mouse.up();
  await expectMoves("d4", "Nf6");
});

for (const [variant, home, from, to, notation, king, rook] of [
  ["standard", "R3K2R", "e1", "g1", "O-O", "g1", "f1"],
  ["standard", "R3K2R", "e1", "a1", "O-O-O", "c1", "d1"],
  ["chess960", "RK5R", "b1", "g1", "O-O", "g1", "f1"],
  ["chess960", "R4KR1", "f1", "g1", "O-O", "g1", "f1"],
]) {
  test(`in ${variant} from ${home}, the king castles by going to ${to}`, async ({ server, visitor }) => {
    const options = { variant, position: `4k3/8/8/8/8/8/8/${home} w KQ - 0 1` };
    const { click, expectMoves, expectLabel } = await openBoard({ server, visitor }, { options });
    await click(from, to);
    await expectMoves(notation);
    await expectLabel(king, "white king");
    await expectLabel(rook, "white rook");
  });
}

test("chess is played by keyboard from one tab stop", async ({ server, visitor }) => {
  const { page, square, press, expectMoves, expectLabel } = await openBoard(
    { server, visitor },
    { options: { position: PROMOTING } },
  );
  await page.getByRole("grid").locator('[tabindex="0"]').focus();
  await press("ArrowDown", "Enter");
  await expectLabel("d1", "legal move");
  await press("Escape");
  await expectLabel("d1");
  await press("Home", ...Array(6).fill("ArrowUp"), "Enter", "ArrowUp", "Enter", "ArrowDown", "ArrowDown", "Enter");
  await expectMoves("a8=R+");
  await expect(square("a8")).toBeFocused();
  await press("Tab");
  await expect(page.getByRole("grid").locator(":focus")).toHaveCount(0);
});

for (const [game, moves, keys, winner, label] of [
  [
    "connect_four",
    ["4", "0", "4", "0", "4", "0"],
    ["ArrowRight", "Enter"],
    "4",
    "Column 4, from the bottom red, red, red, red, last move",
  ],
  [
    "tic_tac_toe",
    ["0,0", "1,0", "0,2", "2,2"],
    ["ArrowUp", "Space"],
    "0,1",
    "Row 0, column 1, X, last move, winning line",
  ],
]) {
  test(`${game} is won by keyboard, and the line is marked`, async ({ server, visitor }) => {
    const { page, press, expectMoves } = await openBoard({ server, visitor }, { game, moves });
    await page.getByRole("grid").locator('[tabindex="0"]').focus();
    await press(...keys);
    await expectMoves(...moves, winner);
    await expect(page.getByRole("gridcell", { name: label })).toBeVisible();
    await expect(page.locator(".board-stroke polyline").last()).toBeAttached();
    await expectAccessible(page);
  });
}
