// Conversations with the booking site's own actions.

import type { Page } from "@playwright/test";

import { THURSDAY_AT_2, TODAY, bookInAnotherTab, bookings, button, card, lastLine, talkToReview } from "../support/cards.ts";
import { agree, confirm, expect, say, test } from "../support/test.ts";

test.beforeEach(async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("booking");
});

async function expectReply(page: Page, turn: string, reply: string | RegExp): Promise<void> {
  const lines = page.getByRole("log").locator(".ava-line");
  const before = await lines.count();
  await say(page, turn);
  await expect.poll(async () => (await lines.allTextContents()).slice(before + 1).join(" ")).toMatch(reply);
}

test("a lookup in mid-booking answers for its own day, or else for the day in hand", async ({ page }) => {
  await expectReply(page, "Book a demo Thursday at 2pm", "your name?");
  await expectReply(page, "What's open on Friday?", /Open on Friday, March 7.*your name\?/);
  await expectReply(page, "Which slots are open?", "Open on Thursday, March 6");
  await expect(card(page, "input")).toContainText(THURSDAY_AT_2);
});

test("an hour after the starter's lookup books that day", async ({ page }) => {
  await button(page, "Which times are free on Friday?").click();
  await expect(lastLine(page)).toContainText("Open on Friday");
  await say(page, "10am please");
  await expect(card(page, "input")).toContainText(/Friday, March 7, 2031 at 10:00\sAM/);
});

test("what cannot be read is named, with the reason", async ({ page }) => {
  await expectReply(page, "hi", /Hello!.*Book a demo/);
  await expectReply(page, "Book a demo Thursday at 2pm EST", /can't convert “2pm EST”.*What time on Thursday/);
  await expectReply(page, "2pm", "your name?");
  await expectReply(page, "Ada Lovelace", "email");
  await expectReply(page, "ada@gmail", "“ada@gmail” isn't a whole email address");
});

test("a slot that is lost at Confirm leaves the calendar, and another time keeps the rest", async ({ page }) => {
  await talkToReview(page);
  await bookInAnotherTab(page);
  await confirm(page);
  await expect(button(page, /^2:00\sPM$/)).toBeDisabled();
  await expectReply(page, "try 2:30", /2:30\sPM.*Ada Lovelace.*ada@example.com/);
});

test("a booking is told and cancelled, by words or from its row", async ({ page }) => {
  await talkToReview(page);
  await confirm(page);
  await expect(bookings(page)).toHaveCount(1);
  await expectReply(page, "when is my demo?", /You have booked: Thursday, March 6, 2:00\sPM/);
  await expectReply(page, "cancel that booking", /Cancel a booking.*March 6/);
  await button(card(page, "review"), "Cancel").click();
  await button(page, /^Cancel Thursday/).click();
  await expect(card(page, "review")).toBeFocused();
  await agree(page);
  await expect(bookings(page)).toHaveCount(0);
});

test("an order's number alone tracks it, and another letter is another order", async ({ page }) => {
  await page.getByRole("link", { name: "Track an order" }).click();
  await expectReply(page, "A-1042", "out for delivery");
  await expectReply(page, "has B-1042 shipped?", "no order has that number");
});
