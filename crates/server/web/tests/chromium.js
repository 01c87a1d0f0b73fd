// The tests use the system's Chromium, so that Playwright has no browser to download.

export const launchOptions = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" };
