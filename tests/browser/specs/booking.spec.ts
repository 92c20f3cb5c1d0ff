// The booking site, from end to end.

import {
  THURSDAY_AT_2,
  TODAY,
  bookInAnotherTab,
  bookings,
  button,
  card,
  enter,
  field,
  lastLine,
  messageBox,
  specimen,
  tabTo,
  talkToReview,
} from "../support/cards.ts";
import { agree, confirm, expect, say, test } from "../support/test.ts";

test.beforeEach(async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("booking");
});

test("a conversation and one Confirm make exactly one booking, which outlasts a reload", async ({ page }) => {
  const review = await talkToReview(page);
  for (const readBack of [review, lastLine(page)]) {
    await expect(readBack).toContainText(THURSDAY_AT_2);
    await expect(readBack).toContainText("Ada Lovelace");
    await expect(readBack).toContainText("ada@example.com");
  }
  await expect(bookings(page)).toHaveCount(0);

  await button(review, "Confirm").dblclick();
  await expect(card(page, "outcome")).toContainText("Booked. The invite is on its way to ada@example.com.");
  await page.reload();
  await expect(bookings(page)).toHaveText([/Thursday, March 6, 2:00\sPM.*Ada Lovelace · ada@example.com/]);
});

test("a taken slot is refused, and a suggestion takes its place", async ({ page }) => {
  await talkToReview(page);
  await confirm(page);
  await expect(button(page, /^2:00\sPM$/)).toBeDisabled();

  await say(page, "Book a demo next Thursday at 2pm");
  await expect(card(page, "input")).toContainText("That time is taken.");
  await button(card(page, "input"), /^2:30\sPM$/).click();
  await enter(page, "Name", "Grace Hopper");
  await enter(page, "Email", "grace@example.com");
  await confirm(page);
  await expect(bookings(page)).toHaveText([/2:00\sPM.*Ada/, /2:30\sPM.*Grace/]);
});

test("a slot that another tab takes during the review is not booked twice", async ({ page }) => {
  await talkToReview(page);
  await bookInAnotherTab(page);

  await confirm(page);
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "failed");
  await expect(card(page, "outcome")).toContainText("That time was just taken.");
});

test("a correction is marked and read back, and is what gets booked", async ({ page }) => {
  const review = await talkToReview(page);
  await say(page, "make it 3pm");
  await expect(review.locator("[data-changed]")).toHaveText([/Time\s*Changed.*3:00\sPM/]);
  await expect(bookings(page)).toHaveCount(0);
  await agree(page);
  await expect(bookings(page)).toHaveText([/3:00\sPM/]);
});

test("Cancel books nothing, and neither does a yes after it", async ({ page }) => {
  await button(await talkToReview(page), "Cancel").click();
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "cancelled");
  await say(page, "yes");
  await expect(lastLine(page)).not.toContainText("I won't do that");
  await expect(card(page, "outcome")).toHaveCount(0);
  await expect(bookings(page)).toHaveCount(0);
});

test("a slot in the calendar starts the booking", async ({ page }) => {
  await button(page, "Tue 4").click();
  await button(page, /^10:30\sAM$/).click();
  await expect(card(page, "input")).toContainText(/Tuesday, March 4, 2031 at 10:30\sAM/);
  await enter(page, "Name", "  Ada Lovelace ");
  await enter(page, "Email", "ada@EXAMPLE.com");
  await confirm(page);
  await expect(bookings(page)).toHaveText([/Tuesday, March 4, 10:30\sAM.*Ada Lovelace · ada@example.com/]);
});

test("open slots are looked up with no yes", async ({ page }) => {
  await button(page, "Which times are free on Friday?").click();
  await expect(lastLine(page)).toContainText(/Open on Friday, March 7: 9:00\sAM to 4:30\sPM\./);
});

test("actions come and go with the page", async ({ page }) => {
  await talkToReview(page);
  await page.getByRole("link", { name: "Track an order" }).click();
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "expired");
  await say(page, "Where is order A-1042?");
  await expect(lastLine(page)).toContainText("Order A-1042 is out for delivery.");

  await page.getByRole("link", { name: "Book a demo" }).click();
  await say(page, "What can you do?");
  await expect(lastLine(page)).toContainText(/book a demo/i);
  await expect(lastLine(page)).not.toContainText(/track/i);
  await expect(bookings(page)).toHaveCount(0);
});

test("a booking completes by keyboard alone, and focus is never lost", async ({ page }) => {
  const { keyboard } = page;
  await tabTo(page, button(page, /^9:30\sAM$/));
  await keyboard.press("Enter");
  await expect(field(page, "Name")).toBeFocused();
  await keyboard.type("Ada Lovelace\n");
  await expect(field(page, "Email")).toBeFocused();
  await keyboard.type("ada@example.com\n");
  await expect(card(page, "review")).toBeFocused();

  await tabTo(page, button(page, "Add team size"));
  await keyboard.press("Enter");
  await expect(page.getByRole("radio", { name: "None" })).toBeFocused();
  await keyboard.press("ArrowUp");
  await keyboard.press("Enter");
  await expect(button(page, "Edit team size")).toBeFocused();
  await expect(card(page, "review")).toContainText("51+");

  await keyboard.press("Tab");
  await expect(button(page, "Confirm")).toBeEnabled();
  await keyboard.press("Space");
  await expect(card(page, "outcome")).toBeFocused();
  await expect(bookings(page)).toHaveCount(1);

  await tabTo(page, button(page, "Dismiss"));
  await keyboard.press("Enter");
  await expect(card(page, "outcome")).toHaveCount(0);
  await expect(messageBox(page)).toBeFocused();
});

test("a change of language renames the speakers of earlier lines", async ({ page }) => {
  await talkToReview(page);
  const firstSpeaker = page.locator("[data-speaker=user] .ava-speaker").first();
  await expect(firstSpeaker).toHaveText("You:");
  await page.getByRole("combobox", { name: "Language" }).selectOption("de");
  await expect(firstSpeaker).toHaveText("Sie:");
});

test("a change of language keeps the details, reads them back again, and outlasts a reload", async ({ page }) => {
  const review = await talkToReview(page);
  await page.getByRole("combobox", { name: "Language" }).selectOption("de");
  await expect(review).toContainText(/Termin.*Donnerstag, 6. März 2031 um 14:00.*Ada Lovelace/);
  await expect(lastLine(page)).toContainText(/ada@example.com.*Soll ich das so ausführen\?/);
  await button(review, "Bestätigen").click();
  await expect(bookings(page, "Ihre Buchungen")).toHaveCount(1);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-AT" });

  test("the site starts in German", async ({ page }) => {
    await expect(page.getByRole("combobox", { name: "Sprache" })).toHaveValue("de");
  });
});

test("a read-back and a result each show once, and come back as lines when their card has gone", async ({ page }) => {
  const isSeen = async (text: RegExp): Promise<boolean> => {
    const line = page.getByRole("log").getByText(text).last();
    return line.evaluate((it) => (it.closest("[data-on-card]") ?? it).getBoundingClientRect().height > 1);
  };
  await talkToReview(page);
  expect([await isSeen(/Name: Ada Lovelace/), await isSeen(/Shall I go ahead/)]).toEqual([false, true]);
  await confirm(page);
  await expect(card(page, "outcome")).toContainText("Booked.");
  expect([await isSeen(/Name: Ada Lovelace/), await isSeen(/Booked\./)]).toEqual([true, false]);
  await button(page, "Dismiss").click();
  await expect.poll(() => isSeen(/Booked\./)).toBe(true);
});

test("a day without its time is in the card, which needs only the rest", async ({ page }) => {
  await say(page, "Book a demo next Thursday");
  await expect(field(page, "Day")).toHaveValue("2031-03-06");
  await enter(card(page, "input").locator(".ava-pair"), "Time", "14:00");
  await expect(card(page, "input")).toContainText(THURSDAY_AT_2);
});

test("the gallery has contents and whole code, and keeps its direction and conversation to itself", async ({ page }) => {
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Live" }).click();
  await expect(page.getByRole("heading", { name: "Live" })).toBeInViewport();
  await expect(specimen(page, "Invalid")).toContainText(/Enter an address.*booking\(2\).*pub fn booking/s);
  await expect(specimen(page, "Urgent").locator("[data-urgent]")).toBeVisible();
  await expect(specimen(page, "Not sent")).toContainText("could not be sent");

  await page.getByRole("combobox", { name: "Direction" }).selectOption("rtl");
  await button(page, "Open the assistant").click();
  await say(page, "join the list");
  await page.getByRole("link", { name: "Book a demo" }).click();
  await expect(page.locator(".ava-avatar")).toHaveCSS("direction", "ltr");
  await expect(page.locator(".ava-line")).toHaveCount(0);
});

for (const how of ["Bestätigen", "Ja, bitte!"]) {
  test(`a booking completes in German with "${how}"`, async ({ page }) => {
    await page.getByRole("combobox", { name: "Language" }).selectOption("de");
    await button(page, "09:30").click();
    await enter(page, "Name", "Ada Lovelace");
    await enter(page, "E-Mail", "ada");
    await expect(page.getByRole("alert")).toContainText("Geben Sie eine Adresse");
    await enter(page, "E-Mail", "ada@example.com");
    await expect(card(page, "review")).toContainText("Montag, 3. März 2031 um 09:30");
    await expect(card(page, "review")).toHaveAttribute("lang", "de");
    await expect(lastLine(page)).toContainText("Soll ich das so ausführen?");

    await (how === "Bestätigen" ? button(page, how).click() : agree(page, how, field(page, "Nachricht")));
    await expect(card(page, "outcome")).toContainText("Gebucht. Die Einladung geht an ada@example.com.");
    await expect(bookings(page, "Ihre Buchungen")).toHaveCount(1);
  });
}

test("open slots are buttons in the conversation, and one starts the booking", async ({ page }) => {
  await say(page, "Which times are free on Thursday?");
  await tabTo(page, button(page.getByRole("log"), /^2:00\sPM$/), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(card(page, "input")).toContainText(THURSDAY_AT_2);
  await expect(field(card(page, "input"), "Name")).toBeFocused();
});

test("the gallery's conversations show a result view, a long run, a waiting request and Markdown", async ({ page, open }) => {
  await open("booking", "/gallery");
  for (const name of ["Talk to the office", "Talk to a canned model"]) await button(page, name).click();
  const [office, sales] = [page.getByRole("region", { name: "Office" }), page.getByRole("region", { name: "Sales" })];
  await button(office, "Print the badges and reserve the Attic").click();
  await expect(office.getByRole("group", { name: "Waiting" })).toContainText("Reserve room");
  await button(office, "Confirm").click();
  await expect(office.locator(".ava-task")).toContainText("Badge");
  await button(office, "Cancel").click();
  await button(office, "List the rooms").click();
  await expect(button(office, "Reserve the Garden")).toBeVisible();

  await button(sales, "Fail, please").click();
  await button(sales, "Try again").click();
  await expect(sales.getByRole("log").getByRole("table")).toContainText("Scale");
});
