// The booking site on a small screen, and with large text.

import type { Locator, Page } from "@playwright/test";

import { TODAY, bookings, button, card, enter, expectNoOverflow, field, messageBox, talkToReview } from "../support/cards.ts";
import { confirm, expect, say, test } from "../support/test.ts";

test.use({ viewport: { width: 360, height: 560 } });
test.beforeEach(({ page }) => page.clock.install({ time: TODAY }));

const doubleText = (page: Page): Promise<unknown> => page.addStyleTag({ content: "html { font-size: 200% }" });
const heightOf = async (part: Locator): Promise<number> => (await part.boundingBox())?.height ?? 0;

async function expectRoomForCards(page: Page): Promise<void> {
  expect(await heightOf(page.locator(".ava-panel-header"))).toBeLessThan(110);
  expect(await heightOf(page.locator(".ava-body"))).toBeGreaterThan(320);
  expect(await heightOf(page.locator(".ava-panel"))).toBeLessThanOrEqual(560);
  await expectNoOverflow(page);
}

test("with 200% text an inline panel has room for its cards, and books", async ({ page, open }) => {
  await open("booking");
  await doubleText(page);
  await talkToReview(page);
  await expectRoomForCards(page);
  await confirm(page);
  await expect(bookings(page)).toHaveCount(1);
});

test("with 200% text a floating panel has room for its cards, and completes one", async ({ page, open }) => {
  await open("booking", "/gallery");
  await doubleText(page);
  await button(page, "Join the list").click();
  const panel = page.locator(".ava-panel");
  await enter(panel, "Email", "ada@example.com");
  await expectRoomForCards(page);
  await button(panel, "Confirm").click();
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "done");
});

test("an empty panel is small, and a wheel over it scrolls the page", async ({ page, open }) => {
  await open("booking");
  expect(await heightOf(page.locator(".ava-panel"))).toBeLessThan(320);
  await say(page, "Book a demo");
  await card(page, "input").hover();
  const before = await page.evaluate(() => scrollY);
  // The first turns of the wheel may go to the panel's own content.
  await expect.poll(async () => (await page.mouse.wheel(0, 200), page.evaluate(() => scrollY))).toBeGreaterThan(before);
});

test("a review opens at its top, and after a change shows the changed row", async ({ page, open }) => {
  await open("booking");
  const review = await talkToReview(page);
  await page.locator(".ava-panel").scrollIntoViewIfNeeded();
  await expect(review.locator(".ava-header")).toBeInViewport({ ratio: 1 });
  await expect(review.locator("[data-param=slot]")).toBeInViewport({ ratio: 1 });
  await say(page, "make it 3pm");
  await expect(review.locator("[data-changed]")).toBeInViewport({ ratio: 1 });
});

test("icons grow with the text, pencils are 44 px targets, and a time stays on one line", async ({ page, open }) => {
  await open("booking");
  const review = await talkToReview(page);
  const pencil = button(review, "Edit name");
  expect(await pencil.boundingBox()).toMatchObject({ width: 44, height: 44 });
  expect(await review.locator("[data-param=slot]").textContent()).toMatch(/2:00[\u00a0\u202f]PM/);
  const before = await heightOf(pencil.locator("svg"));
  await doubleText(page);
  expect(await heightOf(pencil.locator("svg"))).toBeCloseTo(before * 2, 0);
});

test("a slot in the calendar hands the focus to its card", async ({ page, open }) => {
  await open("booking");
  await button(page, /^9:30\sAM$/).press("Enter");
  await expect(field(page, "Name")).toBeFocused();
  await expect(field(page, "Name")).toBeInViewport({ ratio: 1 });
  await expect(messageBox(page)).not.toBeFocused();
});
