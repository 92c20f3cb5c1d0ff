// Reloads, with the session on the server.

import { agree, confirm, expect, say } from "../support/test.ts";
import { REQUEST, card, log, outcome, test } from "./site.ts";

test("a reload at each stage keeps the transcript and the details, and books nothing", async ({ page, site }) => {
  await site.visit(page);
  await say(page, "Book a demo on March 7 2041 at 2pm");
  await expect(card(page, "input")).toContainText("Name");
  await site.visit(page);
  await expect(card(page, "input")).toContainText("March 7, 2041");
  await say(page, "Ada Lovelace, ada@example.com");
  await expect(card(page, "review")).toBeVisible();
  await site.visit(page);
  await expect(card(page, "review")).toContainText("Ada Lovelace");
  expect(await site.bookings()).toBe(0);
  await agree(page);
  await expect(outcome(page, "done")).toBeVisible();
  await site.visit(page);
  await expect(log(page)).toContainText(/Book a demo on March 7.*Ada Lovelace, ada@.*Booked\./);
  expect(await site.bookings()).toBe(1);
});

for (const isRestarted of [false, true]) {
  test(`a booking whose answer a reload cuts off is uncertain${isRestarted ? ", after a restart too" : ""}`, async ({ page, site }) => {
    await page.route("**/api/bookings", async (route) => {
      // The server may be killed before it has answered.
      await (route.request().method() === "POST" ? route.fetch().catch(() => undefined) : route.continue());
    });
    await site.visit(page);
    await say(page, REQUEST);
    await confirm(page);
    await expect.poll(() => site.bookings()).toBe(1);
    if (isRestarted) await site.kill().then(() => site.start());
    await site.visit(page);
    await expect(log(page)).toContainText("I can't tell whether that went through");
    await say(page, REQUEST.replace("2pm", "3pm"));
    await expect(card(page, "review")).toContainText("Your earlier attempt may have gone through");
    expect(await site.bookings()).toBe(1);
  });
}

test("a duplicated tab takes the review over, and the first cannot run it", async ({ page, site }) => {
  await site.visit(page);
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open(location.href))]);
  await confirm(copy);
  await expect(outcome(copy, "done")).toBeVisible();
  await expect(card(page, "review")).toHaveCount(0);
  expect(await site.bookings()).toBe(1);
});
