// Finds the parts of the cards and the panel, and drives the booking site.

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";

import { confirm, expect, say } from "./test.ts";

/** A Saturday, so that "next Thursday" can mean only March 6. */
export const TODAY = new Date("2031-03-01T10:00:00-05:00");
export const THURSDAY_AT_2 = /Thursday, March 6, 2031 at 2:00\sPM/;

type Kind = "input" | "check-pending" | "review" | "outcome";

export const card = (page: Page, kind: Kind): Locator => page.locator(`[data-card="${kind}"]:not([data-preview])`);
export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: true });
export const field = (within: Page | Locator, label: string): Locator => within.getByLabel(label, { exact: true });
export const messageBox = (page: Page): Locator => page.getByRole("textbox", { name: "Message" });
export const lastLine = (page: Page): Locator => page.getByRole("log").locator("[data-speaker=assistant]").last();
export const bookings = (page: Page, name = "Your bookings"): Locator =>
  page.getByRole("region", { name }).getByRole("listitem");
export const specimen = (page: Page, title: string): Locator =>
  page.getByRole("article").filter({ has: page.getByRole("heading", { name: title, exact: true }) });

/** Types a value into a card's field and presses Enter. */
export async function enter(within: Page | Locator, label: string, text: string): Promise<void> {
  await field(within, label).fill(text);
  await field(within, label).press("Enter");
}

/** Talks a booking on the site's home page as far as its review. */
export async function talkToReview(page: Page): Promise<Locator> {
  await say(page, "Book a demo next Thursday at 2pm");
  await expect(lastLine(page)).toContainText("name");
  await say(page, "Ada Lovelace");
  await expect(lastLine(page)).toContainText("email");
  await say(page, "ada@example.com");
  await expect(card(page, "review")).toBeVisible();
  return card(page, "review");
}

/** Takes the slot that `talkToReview` asks for, from a second tab. */
export async function bookInAnotherTab(page: Page): Promise<void> {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await talkToReview(other);
  await confirm(other);
  await expect(bookings(other)).toHaveCount(1);
}

/** Presses Tab, or Shift+Tab, until `target` has the focus. */
export async function tabTo(page: Page, target: Locator, key = "Tab"): Promise<void> {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error("the keyboard cannot reach it");
}

export async function expectAccessible(page: Page, within = "html"): Promise<void> {
  const axe = new AxeBuilder({ page }).include(within).options({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } });
  const { violations } = await axe.analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** Neither the page, nor a card, nor the panel's body is wider than its box. */
export async function expectNoOverflow(page: Page): Promise<void> {
  const wide = await page
    .locator("html, .ava-card, .ava-body, .ava-inspector")
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 200)));
  expect(wide).toEqual([]);
}

/** Records what is added to any live region from now on, as a screen reader would hear it. */
export async function listen(page: Page): Promise<() => Promise<string[]>> {
  const heard = await page.evaluateHandle(() => {
    const lines: string[] = [];
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        const element = node instanceof Element ? node : node.parentElement;
        const isLive = element?.closest("[role=log], [role=alert], [role=status], [aria-live]")?.checkVisibility();
        if (isLive && node.textContent) lines.push(node.textContent);
      }
    }).observe(document.body, { childList: true, subtree: true });
    return lines;
  });
  return () => heard.jsonValue();
}
