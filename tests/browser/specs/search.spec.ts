// The combobox of a searched param, and what `prepare` shows.

import type { Locator, Page } from "@playwright/test";

import { button, card, enter, expectAccessible, field, listen } from "../support/cards.ts";
import { Fixture } from "../support/fixture.ts";
import { confirm, expect, test } from "../support/test.ts";

const AMOUNT = { amount: "1250.50", currency: "EUR" };
const payee = (page: Page): Locator => page.getByRole("combobox", { name: "Payee" });
const options = (page: Page): Locator => page.getByRole("listbox", { name: "Payee" }).getByRole("option");
const searches = (page: Page): Promise<string[]> => page.evaluate(() => window.seen?.searches ?? []);
const release = async (page: Page, key: string): Promise<void> => {
  await page.waitForFunction((it) => window.held?.[it] !== undefined, key);
  await page.evaluate((it) => window.held?.[it]?.(), key);
};
/** Keeps each search waiting under its words, or `prepare` under its name. */
const hold = (page: Page, what: "search" | "prepare"): Promise<void> =>
  page.evaluate((name) => {
    const wait = (words?: string): Promise<void> =>
      new Promise((end) => (window.held = { ...window.held, [name === "search" ? String(words) : name]: end }));
    window.answers = { ...window.answers, [name]: wait };
  }, what);

let app: Fixture;

test.beforeEach(async ({ page, open }) => {
  await open("fixture", "/nested");
  app = await new Fixture(page).ready();
});

test("a record is found and picked by keyboard, and only the handler sees its id", async ({ page }) => {
  await app.input("pay", { amount: AMOUNT });
  const heard = await listen(page);
  await expect(payee(page)).toHaveAttribute("aria-expanded", "false");
  await payee(page).fill("acme");
  await expect(options(page)).toHaveText(["Acme Ltd", "Acme Trading"]);
  await expect(payee(page)).toHaveAttribute("aria-expanded", "true");
  await expect(page.getByRole("listbox")).toHaveId((await payee(page).getAttribute("aria-controls")) ?? "");
  expect(await heard()).toContain("2 matches.");
  for (const [key, label] of [["ArrowUp", "Acme Trading"], ["ArrowDown", "Acme Ltd"], ["ArrowDown", "Acme Trading"]] as const) {
    await page.keyboard.press(key);
    const active = page.getByRole("option", { name: label, selected: true });
    await expect(payee(page)).toHaveAttribute("aria-activedescendant", (await active.getAttribute("id")) ?? "");
  }
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(payee(page)).toHaveValue("Acme Trading");
  await expect(payee(page)).toBeFocused();
  await expect(options(page)).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(card(page, "review")).toContainText("Acme Trading");
  await expect(page.locator("body")).not.toContainText("id-2");
  await confirm(page);
  await expect.poll(app.runs).toEqual([JSON.stringify({ amount: AMOUNT, payee: "id-2" })]);
});

test("a search waits for a pause in the typing", async ({ page }) => {
  await app.input("pay");
  await payee(page).focus();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 5000);
  await payee(page).pressSequentially("birch");
  await page.clock.resume();
  await expect(options(page)).toHaveText(["Birch & Co"]);
  expect(await searches(page)).toEqual(["birch"]);
});

test("stale search answers are dropped", async ({ page }) => {
  await hold(page, "search");
  await app.input("pay");
  await payee(page).fill("acme");
  await expect.poll(() => searches(page)).toEqual(["acme"]);
  await payee(page).fill("bold");
  await release(page, "bold");
  await expect(options(page)).toHaveText(["<b>Bold</b> Bakery"]);
  await release(page, "acme");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("option", { selected: true })).toHaveText("<b>Bold</b> Bakery");
  await expect(options(page)).toHaveCount(1);
});

test("a search that finds nothing or fails says so, and one that outlasts its card is harmless", async ({ page }) => {
  await app.input("pay");
  const news = card(page, "input").getByRole("status");
  await payee(page).fill("zebra");
  await expect(news).toHaveText("No matches.");
  await page.evaluate(() => void (window.answers = { search: () => Promise.reject(new Error("down")) }));
  await payee(page).fill("acme");
  await expect(news).toHaveText("The search isn't working right now.");
  await expectAccessible(page);
  await hold(page, "search");
  await payee(page).fill("birch");
  await expect.poll(() => searches(page)).toContain("birch");
  await button(page, "Cancel").click();
  await release(page, "birch");
  await app.reaches("cancelled");
});

test("typed words that match several records ask which, with labelled chips", async ({ page }) => {
  await app.input("pay", { amount: AMOUNT });
  await payee(page).fill("acme");
  await payee(page).press("Enter");
  await expect(card(page, "input")).toContainText("Which do you mean?");
  await expect(card(page, "input")).toHaveAttribute("data-state", "asking");
  await expect(page.locator(".ava-notice")).toHaveCount(0);
  await expect(payee(page)).toBeFocused();
  await expectAccessible(page);
  await button(page, "Acme Ltd").click();
  await expect(card(page, "review").locator("[data-param=payee]")).toContainText("Acme Ltd");
});

test("an id is not shown while its record is looked up", async ({ page }) => {
  await hold(page, "search");
  await app.input("pay", { payee: "id-3", amount: AMOUNT });
  await expect(card(page, "check-pending")).toContainText("Looking up the payee…");
  await expect(page.locator("body")).not.toContainText("id-3");
});

test("a record is edited by its label, and Escape closes the list before the editor", async ({ page }) => {
  await app.input("pay", { payee: "birch", amount: AMOUNT });
  await button(page, "Edit payee").click();
  await expect(payee(page)).toHaveValue("Birch & Co");
  await payee(page).fill("acme");
  await expect(options(page)).toHaveCount(2);
  await page.keyboard.press("Escape");
  await expect(options(page)).toHaveCount(0);
  await page.keyboard.press("ArrowDown");
  await options(page).first().click();
  await expect(payee(page)).toBeFocused();
  expect(await app.confirm()).toBe(false);
  await button(page, "Save").click();
  await expect(card(page, "review").locator("[data-param=payee][data-changed]")).toContainText("Acme Ltd");
});

test("a slow prepare shows a pending card, and its rows follow the details and cannot be edited", async ({ page }) => {
  await hold(page, "prepare");
  await app.input("pay", { payee: "birch" });
  await enter(page, "Amount", "1250.5");
  await expect(card(page, "check-pending")).toContainText("Getting the figures…");
  await expect(card(page, "check-pending")).toBeFocused();
  await expect(card(page, "review")).toHaveCount(0);
  await expectAccessible(page);
  await release(page, "prepare");
  await expect(card(page, "review").locator("dt")).toHaveText(["Payee", "Amount", "Fee", "Arrives"]);
  await expect(page.locator("[data-prepared] dd")).toHaveText(["€0.35", "Within a minute"]);
  await expect(page.locator("[data-prepared] button")).toHaveCount(0);
  await expect(button(page, "Confirm")).toHaveCSS("opacity", "1");
  await expectAccessible(page);
});

test("a prepare that fails gives no review", async ({ page }) => {
  await page.evaluate(() => void (window.answers = { prepare: () => Promise.reject(new Error("down")) }));
  await app.input("pay", { payee: "birch" });
  await field(page, "Amount").fill("5");
  await button(page, "Continue").click();
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "failed");
  await expect(button(page, "Confirm")).toHaveCount(0);
  expect(await app.runs()).toEqual([]);
});
