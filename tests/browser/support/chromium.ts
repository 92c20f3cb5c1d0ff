import type { LaunchOptions } from "@playwright/test";

/** `scripts/lib/tools.sh` sets CHROMIUM. Where it is empty, Playwright uses its own build. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
} satisfies LaunchOptions;
