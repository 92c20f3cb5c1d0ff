// The bank, from end to end.

import { readFile } from "node:fs/promises";

import type { Locator, Page } from "@playwright/test";

import { TODAY, button, card, expectAccessible, expectNoOverflow, field, lastLine, listen, messageBox, tabTo } from "../support/cards.ts";
import { agree, confirm, expect, say, test } from "../support/test.ts";

const PAYMENT = "pay Acme 1,250.50 euros on Friday, reference INV-204";

const latest = (page: Page): Locator => page.getByRole("region", { name: "Activity" }).getByRole("listitem").first();
const waiting = (page: Page): Locator => page.getByRole("group", { name: "Waiting" });
const entries = (page: Page): Locator => page.getByRole("log").locator(".ava-line, .ava-result-view");

/** Confirm is dimmed at first, and axe must not see it change. */
async function expectAccessibleReview(page: Page): Promise<void> {
  await expect(button(page, "Confirm")).toBeEnabled();
  await expectAccessible(page);
}

test.beforeEach(async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("bank");
});

test("a payment asks only which Acme, shows its fee, and reaches the handler exactly", async ({ page }) => {
  await say(page, PAYMENT);
  await expect(lastLine(page)).toContainText("Acme Supplies Ltd or Acme Logistics GmbH?");
  await expectAccessible(page);
  await button(card(page, "input"), "Acme Logistics GmbH").click();

  const review = card(page, "review");
  await expect(review.locator("[data-prepared]")).toHaveText([/Fee\s*€0\.35/, /Total\s*€1,250\.85/]);
  await expect(review).toContainText(/Acme Logistics GmbH.*€1,250\.50.*Current.*Friday, March 7, 2031.*INV-204/);
  await expect(review).not.toContainText("payee-");
  await expectAccessibleReview(page);
  await confirm(page);
  await expect(latest(page)).toContainText(/Acme Logistics GmbH.*INV-204 · €1,250\.50 and a fee of €0\.35 \(quote Q-1\)-€1,250\.85/);
});

for (const quotes of ["Slow", "Down"]) {
  test(`with the quotes ${quotes.toLowerCase()}, no review appears`, async ({ page }) => {
    await page.getByRole("combobox", { name: /Fee quotes/ }).selectOption(quotes);
    await say(page, "pay Birch Bakery 40 euros");
    if (quotes === "Slow") {
      await expect(card(page, "check-pending")).toContainText("Getting the figures…");
      await page.clock.runFor(13_000);
    }
    await expect(card(page, "outcome")).toHaveAttribute("data-state", "failed");
    await page.clock.runFor(30_000);
    await expect(page.locator("[data-kind=read-back]")).toHaveCount(0);
    await expect(latest(page)).not.toContainText("Birch Bakery");
  });
}

test("a statement is a table that keeps its place after the next message", async ({ page }) => {
  await say(page, "show my statement for last month");
  const table = page.getByRole("log").getByRole("table", { name: "Statement" });
  await expect(table.getByRole("row")).toHaveCount(5);
  await expect(card(page, "outcome")).toHaveCount(0);
  const element = await table.elementHandle();
  await say(page, "thanks");
  await expect(entries(page)).toHaveText([/last month/, /4 transactions/, /Day/, /thanks/, /welcome/]);
  expect(await element?.evaluate((it) => it.isConnected)).toBe(true);
  await expectAccessible(page);
});

test("a suggestion follows the app's state, and is sent by keyboard", async ({ page }) => {
  await say(page, "show my statement for last month");
  await tabTo(page, button(page, "Export my transactions"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(card(page, "review")).toContainText("Export transactions");
  await expect(messageBox(page)).toBeFocused();
  await expect(page.getByRole("group", { name: "Suggestions" })).toHaveCount(0);
});

test("a card is frozen while an export runs, whose file arrives without spoiling a review", async ({ page }) => {
  const heard = await listen(page);
  await say(page, "export my transactions");
  await agree(page);
  await expect(card(page, "outcome").getByRole("progressbar")).toBeVisible();
  await say(page, "freeze my debit card, it was stolen");
  await expect(page.locator(".ava-task")).toContainText(/\d+ of 60 transactions/);
  await expect(card(page, "review")).toHaveAttribute("data-destructive", "true");
  await expectAccessibleReview(page);

  await page.clock.runFor(20_000);
  const link = page.getByRole("link", { name: /^Download/ });
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toHaveLength(61);
  await expect(page.locator(".ava-task")).toHaveCount(0);
  const progress = (await heard()).filter((line) => /\d+%/.test(line));
  expect(progress.length).toBeGreaterThan(0);
  expect(progress.length).toBeLessThan(4);

  await confirm(page);
  await expect(page.getByRole("region", { name: "Cards" })).toContainText(/3005Frozen/);
});

test("a freeze leaves its outcome in the transcript with a button that undoes it", async ({ page }) => {
  await say(page, "freeze my travel card");
  await confirm(page);
  await tabTo(page, button(page.getByRole("log"), "Unfreeze"));
  await page.keyboard.press("Enter");
  await expect(card(page, "review")).toContainText("Unfreeze a card");
  await expect(page.locator("[data-kind=done]")).toHaveText(/Travel card ending 7719 is frozen/);
  await agree(page);
  await expect(button(page.getByRole("log"), "Unfreeze")).toHaveCount(0);
});

test("requests wait in view, and the keyboard drops one and goes on with another", async ({ page }) => {
  await say(page, "Freeze my travel card, pay Birch Bakery 40 euros and export my transactions");
  await expect(waiting(page).getByRole("listitem")).toHaveText([/Make a payment.*Birch Bakery · €40\.00/, /Export/]);
  await expectAccessibleReview(page);
  await tabTo(page, button(page, /^Drop Make a payment/), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(waiting(page).getByRole("listitem")).toHaveText([/Export/]);

  await button(card(page, "review"), "Cancel").click();
  await expect(lastLine(page)).toContainText("Shall I go on with that?");
  await tabTo(page, button(page, "Go on"));
  await page.keyboard.press("Enter");
  await expect(card(page, "review")).toContainText("Export transactions");
  await expect(waiting(page)).toHaveCount(0);
});

test("a new conversation starts empty, and still gets the export that was under way", async ({ page }) => {
  await say(page, "export my transactions");
  await agree(page);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await tabTo(page, button(page, "New conversation"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(entries(page)).toHaveCount(0);
  await expect(page.locator(".ava-task")).toBeVisible();
  await page.clock.runFor(20_000);
  await expect(entries(page)).toHaveText([/Your file is ready/, /Download/]);
});

test("an invoice is written by words and a card, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const turn of ["write an invoice", "Willow Design", "3 chairs at 80 euros and 1 desk at 400", "5 Mill Lane"]) {
    await say(page, turn);
  }
  const address = card(page, "input");
  await expect(field(address, "Street")).toHaveValue("5 Mill Lane");
  await field(address, "City").fill("Leeds");
  await field(address, "Postcode").fill("LS1 4AB");
  await button(address, "Continue").click();
  await expect(lastLine(page)).toContainText("When is it due?");
  await say(page, "March 31");
  await expect(card(page, "review")).toContainText("€640.00");
  await say(page, "make it 4 chairs");
  await expect(card(page, "review").locator("tr[data-changed]")).toHaveText([/chairs/]);
  await expectNoOverflow(page);
  await expectAccessibleReview(page);
  await confirm(page);
  await expect(page.getByRole("region", { name: "Invoices" })).toContainText(/5 Mill Lane, Leeds LS1 4AB.*€720\.00/);
});
