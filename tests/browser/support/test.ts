import { test as base, expect, type Page } from "@playwright/test";

import { serveSite, type Listening } from "./http.ts";

export { expect };

interface Fixtures {
  /** Opens a page of a site that the suite has built. */
  open: (site: string, path?: string) => Promise<void>;
  /** The console's lines so far. Any uncaught error, panic or read of a signal that Leptos warns of fails the test. */
  logs: string[];
}

interface WorkerFixtures {
  /** The origin of a site, which is served from its first use. */
  origin: (site: string) => Promise<string>;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  origin: [
    async ({}, use) => {
      const sites = new Map<string, Listening>();
      await use(async (name) => {
        const site = sites.get(name) ?? (await serveSite(name));
        sites.set(name, site);
        return site.url;
      });
      sites.forEach((site) => site.close());
    },
    { scope: "worker" },
  ],

  open: async ({ page, origin }, use) => {
    await use(async (site, path = "/") => void (await page.goto((await origin(site)) + path)));
  },

  logs: [
    async ({ context }, use) => {
      const logs: string[] = [];
      const crashes: string[] = [];
      context.on("console", (message) => logs.push(message.text()));
      context.on("weberror", (error) => crashes.push(error.error().message));
      await use(logs);
      expect([...crashes, ...logs.filter((line) => /panicked|outside a reactive tracking context/.test(line))]).toEqual([]);
    },
    { auto: true },
  ],
});

/** Types a message into the panel and sends it. */
export async function say(page: Page, text: string): Promise<void> {
  const box = page.getByRole("textbox", { name: "Message" });
  await box.fill(text);
  await box.press("Enter");
}

/** Types a yes, once the details in review have been on screen long enough for one to count. */
export async function agree(page: Page, text = "yes", box = page.getByRole("textbox", { name: "Message" })): Promise<void> {
  await expect(page.locator("[data-card=review]:not([data-preview]) > .ava-buttons > [data-variant=primary]")).toBeEnabled();
  await box.fill(text);
  await box.press("Enter");
}

/** Presses Confirm as soon as it takes presses. */
export async function confirm(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Confirm", exact: true }).click();
}
