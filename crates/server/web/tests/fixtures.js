// Defines the fixtures that every browser test uses. For example:
//
//   test.use({ flags: "--chat off" });
//   test("a player sees their match", async ({ server, visitor, expectErrors }) => {
//     const match = await server.match(["alice", "bob"], { game: "connect_four" });
//     const page = await visitor("alice");
//     await page.goto(`/m/${match.id}`);
//     await expectAccessible(page);
//     expectErrors(OUTAGE);
//     await server.restart();
//   });

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { Server } from "./server.js";

export { expect };

/** Chromium logs these errors while the server is down. */
export const OUTAGE =
  /net::ERR_(CONNECTION_|EMPTY_RESPONSE|INTERNET_DISCONNECTED)|WebSocket connection to .* failed|status of 503/;

/** Matches the error that Chromium logs when the server rejects a request with this HTTP status. */
export const refused = (status) => new RegExp(`responded with a status of ${status}`);

export const test = base.extend({
  /** The server's flags, separated by spaces. */
  flags: ["", { option: true }],

  /** This test's own server; see server.js. */
  server: async ({ flags }, use, testInfo) => {
    const server = new Server(flags.split(" ").filter(Boolean));
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.log });
  },

  /** The patterns of the errors that this test has declared. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  declaredErrors: ({}, use) => use([]),

  /** `expectErrors(OUTAGE, refused(409))` lets those pass. Any other error in any page fails the test. */
  expectErrors: ({ declaredErrors }, use) => use((...patterns) => void declaredErrors.push(...patterns)),

  /** `visitor(name?, contextOptions?)` is a blank page in a browser context of its own, signed in if named. */
  visitor: async ({ browser, server, declaredErrors }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (name, options) => {
      const context = await browser.newContext({ ...(await server.contextOptions(name)), ...options });
      contexts.push(context);
      const recordError = (text) => errors.push(`${name ?? "a guest"}: ${text}`);
      // Chromium reports violations of the Content-Security-Policy as console errors too.
      context.on(
        "console",
        (message) => message.type() === "error" && recordError(`${message.text()} (${message.location().url})`),
      );
      context.on("weberror", (uncaught) => recordError(uncaught.error().stack));
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    const unexpected = errors.filter((error) => !declaredErrors.some((pattern) => pattern.test(error)));
    expect(unexpected, "errors in the browser").toEqual([]);
  },

  /** A guest's page. */
  page: async ({ visitor }, use) => use(await visitor()),
});

/** Fails if axe finds a serious or critical violation in the page as it stands, in either theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    // Without motion, no colour is measured halfway through a transition.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Legacy mode only leaves out cross-origin frames, and saves opening a page for each run.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const severe = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = severe.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    expect(found, `accessibility in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}
