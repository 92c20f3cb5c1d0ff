// The panel and the cards among Leptos's own control flow.

import { button, card, field } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { expect, test } from "../support/test.ts";

test("a parent's new render keeps a half-typed message, the focus and the app's attributes", async ({ page, open }) => {
  await open("fixture", "/rerendered");
  const app = await new Fixture(page).ready();
  const panel = page.locator("#own");
  await app.ask("hello");
  await field(panel, "Message").fill("Book a");
  await page.evaluate(() => window.app.rerender());
  await expect(panel).toHaveAccessibleName("Desk 2");
  await expect(field(panel, "Message")).toBeFocused();
  await page.keyboard.type(" demo\n");
  await expect(panel.locator("[data-speaker=user] .ava-bubble")).toHaveText(["hello", "Book a demo"]);
  await expect(panel.locator(".child")).toHaveText(["12,345.5"]);
});

test("a panel that a transition holds on screen still sends, and its stale review takes no yes", async ({ page, open }) => {
  await open("fixture", "/reloading");
  const app = await new Fixture(page).ready();
  const panel = page.locator("#own");
  // Leptos shows the fallback for the first load that has to wait.
  await app.holdRuns();
  await page.evaluate(() => window.app.rerender());
  await app.finishRun();
  await expect(panel).toBeVisible();
  await app.input("book_demo", DEMO);
  await expect(button(panel, "Confirm")).toBeEnabled();

  await page.evaluate(() => window.app.rerender());
  await field(panel, "Message").fill("make it 3pm");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await app.flow())?.args.slot).toBe("2031-03-06T15:00:00");
  await expect(panel.locator("[data-param=slot]")).toContainText("2:00");
  await button(panel, "Confirm").click();

  await app.finishRun();
  await expect(panel.locator("[data-param=slot]")).toContainText("3:00");
  expect([(await app.flow())?.stage, await app.runs()]).toEqual(["review", []]);
});

test("a panel that mounts beside the app's card leaves the outcome to it", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await app.ask("hello");
  await app.run("book_demo", DEMO);
  await app.reaches("done");
  await app.navigate("/receipt");
  await expect(card(page, "outcome")).toHaveClass("ava-card receipt");
});

test("what one slot provides does not reach the next", async ({ page, open }) => {
  await open("fixture", "/slots");
  const app = await new Fixture(page).ready();
  await app.input("book_demo");
  await expect(card(page, "input")).toBeVisible();
  await app.input("book_demo", DEMO);
  await expect(page.locator("output")).toHaveText("the page's");
});

test("a floating panel opens for the app's card among its children", async ({ page, open }) => {
  await open("fixture", "/floating");
  const app = await new Fixture(page).ready();
  await expect(page.locator("#own")).toHaveAttribute("data-state", "closed");
  await app.input("book_demo", DEMO);
  await expect(page.locator("#own output")).toBeVisible();
});
