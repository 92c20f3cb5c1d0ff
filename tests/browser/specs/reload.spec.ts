// What outlasts a reload, and what must not.

import type { Page } from "@playwright/test";

import { startAgent } from "../support/agent.ts";
import { THURSDAY_AT_2, TODAY, bookings, button, card, lastLine, talkToReview } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { agree, confirm, expect, say, test } from "../support/test.ts";

const WARNING = "Your earlier attempt may have gone through";
const CONVERSATION = "avatar-actions:conversation:";

const lines = (page: Page): Promise<string[]> => page.getByRole("log").locator(".ava-line").allTextContents();
const stored = (page: Page): Promise<string> => page.evaluate(() => JSON.stringify(sessionStorage));

/** A new tab with a copy of this one's session storage, as a browser's Duplicate makes. */
async function duplicate(page: Page): Promise<Page> {
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open(location.href))]);
  return copy;
}

test.describe("on the booking site", () => {
  test.beforeEach(async ({ context, open }) => {
    await context.clock.install({ time: TODAY });
    await open("booking");
  });

  test("a reload at each stage keeps the transcript and the details, and books nothing", async ({ page }) => {
    const reload = async (): Promise<void> => {
      const before = await lines(page);
      await page.reload();
      await expect.poll(async () => (await lines(page)).slice(0, before.length)).toEqual(before);
    };
    for (const [turn, question] of [
      ["Book a demo next Thursday", /time/],
      ["2pm", /your name/],
      ["Ada Lovelace", /email/],
      ["ada@example.com", /Shall I go ahead/],
    ] as const) {
      await say(page, turn);
      await expect(lastLine(page)).toContainText(question);
      await reload();
      await expect(lastLine(page)).toContainText(question);
    }
    await expect(card(page, "review")).toContainText(THURSDAY_AT_2);
    await expect(bookings(page)).toHaveCount(0);
    await agree(page);
    await expect(lastLine(page)).toContainText("Booked.");
    await reload();
    await expect(bookings(page)).toHaveCount(1);
    await expect(card(page, "review")).toHaveCount(0);
  });

  test("a result view comes back, and its buttons work", async ({ page }) => {
    await say(page, "Which times are free on Friday?");
    await expect(page.locator(".ava-result-view")).toBeVisible();
    await page.reload();
    await button(page.locator(".ava-result-view"), /^10:00/).click();
    await expect(card(page, "input")).toContainText(/Friday, March 7, 2031 at 10:00\sAM/);
  });

  test("a duplicated tab cannot run the same review again", async ({ page }) => {
    await talkToReview(page);
    const copy = await duplicate(page);
    await expect(card(copy, "review")).toBeVisible();
    await confirm(page);
    await expect(lastLine(page)).toContainText("Booked.");
    await confirm(copy);
    await expect(lastLine(copy)).toContainText("it was already started in another tab");
  });
});

test("the bank keeps the payee that was picked, and quotes the fee again", async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("bank");
  await say(page, "pay Acme 1,250.50 euros on Friday, reference INV-204");
  await button(card(page, "input"), "Acme Logistics GmbH").click();
  await expect(card(page, "review")).toBeVisible();
  await page.reload();
  await expect(card(page, "review")).toContainText(/Acme Logistics GmbH.*€1,250\.50.*Fee\s*€0\.35/);
  await confirm(page);
  await expect(page.getByRole("region", { name: "Activity" })).toContainText("INV-204");
});

test.describe("in an app with users", () => {
  async function reviewing(page: Page): Promise<Fixture> {
    const app = await new Fixture(page).ready();
    await app.input("book_demo", DEMO);
    await app.settles();
    return app;
  }

  for (const query of ["", "?user=ada"]) {
    test(`a run that a reload cuts short is warned of ${query ? "with" : "without"} persist`, async ({ page, open }) => {
      await open("fixture", `/booking${query}`);
      const app = await reviewing(page);
      await app.holdRuns();
      await app.confirm();
      await app.reaches("running");
      expect((await stored(page)).includes(DEMO.name)).toBe(query !== "");
      await page.reload();
      await reviewing(page);
      await expect(card(page, "review")).toContainText(WARNING);
      expect(await app.runs()).toEqual([]);
    });
  }

  test("the conversation waits until its user is known, and no other user sees it", async ({ page, open }) => {
    await open("fixture", "/booking?user=ada");
    const app = await reviewing(page);
    await open("fixture", "/booking?user=");
    await app.ready();
    expect(await app.lines()).toEqual([]);
    await page.evaluate(() => window.app.signIn("ada"));
    await app.reaches("review");

    await open("fixture", "/booking?user=eve");
    await expect.poll(() => stored(page)).not.toContain(DEMO.name);
    expect([await app.lines(), await app.flow()]).toEqual([[], null]);
  });

  for (const way of ["reset", "another user", "signing out"]) {
    test(`${way} erases it`, async ({ page, open }) => {
      await open("fixture", "/booking?user=ada");
      const app = await reviewing(page);
      expect(await stored(page)).toContain(DEMO.name);
      await page.evaluate((how) => (how === "reset" ? window.app.reset() : window.app.signIn(how === "another user" ? "eve" : undefined)), way);
      await expect.poll(() => stored(page)).not.toContain(DEMO.name);
      expect(await app.lines()).toEqual([]);
    });
  }

  const spoilers: Record<string, (key: string) => void> = {
    full: () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    blocked: () => {
      const get = (): never => {
        throw new DOMException("", "SecurityError");
      };
      Object.defineProperties(window, { sessionStorage: { get }, localStorage: { get } });
    },
    damaged: (key) => sessionStorage.setItem(key, '{"format":1,"user":"ada","value":{"transcript":['),
  };
  for (const [cause, spoil] of Object.entries(spoilers)) {
    test(`${cause} storage costs only the history, and the app hears why`, async ({ page, open }) => {
      await page.addInitScript(spoil, CONVERSATION);
      await open("fixture", "/booking?user=ada");
      const app = await reviewing(page);
      expect(await app.errors()).toEqual([expect.stringMatching(new RegExp(`^STORAGE_FAILED.* ${cause}`))]);
      await app.confirm();
      await expect.poll(app.runs).toHaveLength(1);
    });
  }

  test("an agent is given the conversation from before the reload", async ({ page, open }) => {
    const agent = await startAgent();
    await open("fixture", `/booking?user=ada&ag_ui=${agent.url}`);
    const app = await new Fixture(page).ready();
    await app.send("I am Ada");
    (await agent.next()).write("Hello, Ada.").finish();
    await expect.poll(app.lastLine).toBe("Hello, Ada.");
    await page.reload();
    await expect.poll(async () => (await app.ready()).lastLine()).toBe("Hello, Ada.");
    await app.send("Who am I?");
    expect((await agent.next()).input.messages.map(({ content }) => content)).toEqual(["I am Ada", "Hello, Ada.", "Who am I?"]);
    agent.close();
  });
});
