// Runs tests on phones' screens, with touch.

import { expect, test } from "./fixtures.js";

const SCREENS = [
  { width: 360, height: 640 },
  { width: 375, height: 553 },
];

export const CLOCK = { initial_ms: 600_000, increment_ms: 0 };
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name });
export const status = (page) => region(page, "Game status");
export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const moves = (page) => region(page, "Moves").getByRole("listitem").getByRole("button");

/** Declares a test for each screen. It also gets `phone(name, path)`, which opens a page on that screen. */
export function phoneTest(title, run) {
  for (const viewport of SCREENS) {
    test(`${title}, at ${viewport.width}×${viewport.height}`, ({ server, visitor, expectErrors }) => {
      const phone = async (name, path) => {
        const page = await visitor(name, { viewport, hasTouch: true, isMobile: true });
        if (path) await page.goto(path);
        return page;
      };
      return run({ server, phone, expectErrors });
    });
  }
}

/** Taps one spot twice, whatever is there by the second time. */
export async function doubleTap(locator) {
  await locator.tap({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  for (let taps = 0; taps < 2; taps++) {
    await locator.page().touchscreen.tap(x + width / 2, y + height / 2);
    await locator.page().waitForTimeout(120);
  }
}

/** Fails unless all of it is on screen, with nothing on top. */
export async function expectUncovered(locator) {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const isOnTop = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [
      [left + 6, top + 6],
      [right - 6, bottom - 6],
    ];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  };
  await expect.poll(() => locator.evaluate(isOnTop)).toBe(true);
}

/** Holds back the replies to these requests, which still reach the server, until the result is called. */
export async function holdReplies(page, method, url) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(url, async (route) => {
    if (route.request().method() !== method) return route.fallback();
    const response = await route.fetch();
    await released;
    await route.fulfill({ response }).catch(() => {});
  });
  return release;
}
