// The panel and the cards among Leptos's own control flow.

import { button, card, field } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { agree, expect, test } from "../support/test.ts";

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

test("a panel that a transition holds on screen stays current, so a yes is for what it shows", async ({ page, open }) => {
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
  await expect(panel.locator("[data-param=slot]")).toContainText("3:00");
  await expect(panel.getByRole("log")).toContainText("make it 3pm");
  expect([(await app.flow())?.stage, await app.runs()]).toEqual(["review", []]);
  await agree(page, "yes", field(panel, "Message"));
  await expect.poll(app.runs).toEqual([`2031-03-06T15:00:00 ${DEMO.name} ${DEMO.email}`]);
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

test("slots replace the panel's header, face and greeting, and have the app's context", async ({ page, open }) => {
  await open("fixture", "/branded");
  const app = await new Fixture(page).ready();
  const panel = page.locator("#own");
  await expect(panel.locator(".ava-panel-header")).toHaveText("Help from the page's desk");
  await expect(button(panel, "Mute")).toBeVisible();
  await expect(panel.locator(".ava-welcome")).toHaveText("Ask about your account.");
  await expect(page.locator("#corner .ava-launcher [data-state=idle]")).toHaveText("?");
  await app.ask("hello");
  await expect(panel.locator(".ava-welcome")).toHaveCount(0);
});

test("a destructive action's review is in the colour of danger", async ({ page, open }) => {
  await open("fixture", "/branded");
  const app = await new Fixture(page).ready();
  await app.input("delete_account");
  await expect(card(page, "review")).toHaveAttribute("data-destructive", "true");
  await expect(button(page, "Confirm")).toHaveCSS("background-color", "rgb(185, 35, 46)");
});
