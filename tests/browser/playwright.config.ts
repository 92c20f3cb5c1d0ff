import { defineConfig } from "@playwright/test";

import { launchOptions } from "./support/chromium.ts";

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "line",
  use: { launchOptions, locale: "en-US", timezoneId: "America/New_York" },
  // Each project is a suite of `scripts/test`, or serves the script of its name.
  projects: [
    { name: "browser", testDir: "specs" },
    { name: "fullstack", testDir: "fullstack" },
    { name: "install", testDir: "install" },
    { name: "api", testDir: "api", snapshotPathTemplate: "../api/{arg}{ext}" },
    { name: "bench", testDir: "bench", timeout: 600_000 },
    // A file keeps to one worker, which starts its agent once.
    { name: "interop", testDir: "interop", fullyParallel: false },
    { name: "agents", testDir: "agents", fullyParallel: false },
    { name: "speech", testDir: "speech", fullyParallel: false, timeout: 600_000 },
    { name: "release", testDir: "release" },
    { name: "screenshot", testDir: "screenshot" },
  ],
});
