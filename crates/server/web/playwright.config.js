import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/chromium.js";

// Playwright empties its output folder, so each run has its own. Workers inherit the name.
process.env.E2E_RUN ??= `${Date.now()}-${process.pid}`;

export default defineConfig({
  testDir: "tests",
  outputDir: `test-results/${process.env.E2E_RUN}`,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions,
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
