// The panel, inline and floating, and where it leaves a card to the app.

import { button, card, field, lastLine, listen, messageBox, specimen } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { agree, expect, say, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

test("Enter that picks an IME candidate sends nothing", async ({ page, open, context }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await messageBox(page).focus();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await devtools.send("Input.insertText", { text: "日本" });
  // As Safari does it: after the composition has ended.
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await expect(messageBox(page)).toHaveValue("日本");
  expect(await app.lines()).toEqual([]);

  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("go\n");
  await expect(messageBox(page)).toHaveValue("");
  expect((await app.lines())[0]).toBe("日本\ngo");
});

test("a message that is too long stays in the box, with the reason", async ({ page, open }) => {
  await open("fixture", "/booking");
  await say(page, "a".repeat(4001));
  await expect(lastLine(page)).toContainText("too long");
  await expect(messageBox(page)).toHaveValue("a".repeat(4001));
});

test("focus connects, and a streamed line is shown as it comes but announced whole", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/booking?custom");
  await messageBox(page).focus();
  await expect.poll(async () => (await wire.sent("hello")).length).toBe(1);
  const heard = await listen(page);
  const face = page.locator(".ava-face");

  await wire.give({ thinking: { on: true } });
  await expect(face).toHaveAttribute("data-state", "thinking");
  await wire.give({ delta: { text: "We open " } });
  await wire.give({ delta: { text: "at nine" } });
  await expect(page.locator("[data-draft]")).toContainText("We open at nine");
  await wire.give({ line: { id: 1, text: "We open at nine." } });
  await wire.give({ thinking: { on: false } });
  await expect(page.locator("[data-draft]")).toHaveCount(0);
  await expect(face).toHaveAttribute("data-state", "idle");
  expect(await heard()).toEqual([expect.stringContaining("We open at nine.")]);
});

test("a refused connection shows in the header, and a card says that its press was not sent", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/booking?custom");
  await new Fixture(page).ready();
  await wire.flush();
  await wire.give({ flow: { actionId: "a", name: "gone", revision: 1, stage: "collecting", awaiting: { kind: "input", param: "city" } } });
  await card(page, "input").getByRole("textbox", { name: "City" }).fill("Oslo");
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toHaveText("That could not be sent. Please try again.");

  await wire.give({ refused: { reason: "closed", retry: false } });
  await expect(page.locator(".ava-connection")).toHaveText("Offline");
});

test("the newest line stays in view", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  for (let line = 1; line <= 25; line++) await page.evaluate((text) => window.app.say(text), `Line ${line}`);
  await expect.poll(app.lastLine).toBe("Line 25");
  await expect(lastLine(page)).toBeInViewport();
  await page.getByText("Line 1", { exact: true }).scrollIntoViewIfNeeded();
  await app.input("book_demo");
  await expect(card(page, "input")).toBeInViewport();
});

test("in a long conversation old lines cost no rendering, and each is announced once and can be scrolled to", async ({ page, open }) => {
  await open("fixture", "/booking");
  await new Fixture(page).ready();
  const heard = await listen(page);
  const lines = Array.from({ length: 230 }, (_, at) => `Line ${at + 1}`);
  for (const line of lines) await page.evaluate((text) => window.app.say(text), line);
  await expect(lastLine(page)).toHaveText(/Line 230$/);
  expect((await heard()).join(" ").match(/Line \d+/g)).toEqual(lines);
  await expect(page.locator(".ava-bubble")).toHaveText(lines.slice(-200));

  const oldest = page.getByText("Line 31", { exact: true });
  const isRendered = (): Promise<boolean> => oldest.evaluate((line) => line.checkVisibility({ contentVisibilityAuto: true }));
  await expect.poll(isRendered).toBe(false);
  await oldest.evaluate((line) => line.scrollIntoView());
  await expect.poll(isRendered).toBe(true);
  await expect(oldest).toBeInViewport();
});

test("a yes in the chat runs nothing while an edit on the card is unsaved", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await page.addStyleTag({ content: ":root { --ava-panel-height: 24rem }" });
  await app.input("book_demo", DEMO);
  await button(page, "Edit email").click();
  await field(page, "Email").fill("right@example.com");
  await say(page, "yes");
  await expect(page.getByRole("log")).toContainText(/isn't saved yet.*go ahead\?/);
  await expect(page.getByText("isn't saved yet")).toBeInViewport({ ratio: 1 });
  expect([(await app.flow())?.stage, await app.runs()]).toEqual(["review", []]);

  await button(page, "Save").click();
  await expect(lastLine(page)).toContainText("right@example.com");
  await agree(page);
  expect((await app.reaches("done"))?.args.email).toBe("right@example.com");
});

test("a reply that leaves a tall card as it was comes into view, and the card comes back when it changes", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await page.addStyleTag({ content: ":root { --ava-panel-height: 24rem }" });
  await app.input("book_demo", DEMO);
  await expect(button(page, "Confirm")).toBeInViewport();
  // Enough lines for the log to hold them in several groups.
  for (let hour = 1; hour <= 10; hour++) {
    await app.ask("purple monkey");
    await expect(page.getByText("didn't catch that").nth(hour - 1)).toBeInViewport({ ratio: 1 });
    await app.ask(`make it ${hour}:30pm`);
    await expect(button(page, "Confirm")).toBeInViewport({ ratio: 1 });
  }
});

test.describe("floating", () => {
  test.beforeEach(({ open }) => open("booking", "/gallery"));

  test("it opens into its text box, and Escape returns to the launcher", async ({ page }) => {
    await expect(messageBox(page)).toBeHidden();
    await button(page, "Open the assistant").press("Enter");
    await expect(messageBox(page)).toBeFocused();
    await page.keyboard.type("half a thought");
    await page.keyboard.press("Escape");
    await expect(button(page, "Open the assistant")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(messageBox(page)).toHaveValue("half a thought");
  });

  for (const isOpen of [false, true]) {
    test(`a card of the app's shows once and is announced once with the panel ${isOpen ? "open" : "closed"}`, async ({ page }) => {
      if (isOpen) await button(page, "Open the assistant").click();
      const heard = await listen(page);
      await button(page, "Plan an event").press("Enter");
      await expect(specimen(page, "Each card alone").locator(".stage > [data-card=input]")).toBeVisible();
      await expect(card(page, "input")).toHaveCount(1);
      await expect(button(page, "Plan an event")).toBeFocused();
      expect(await heard()).toEqual([expect.stringContaining("What's the title?")]);
      await expect(messageBox(page)).toBeVisible({ visible: isOpen });
    });
  }

  test("it opens for a card that nothing else shows, and takes no focus", async ({ page }) => {
    await button(page, "Join the list").press("Enter");
    await expect(page.locator(".ava-panel [data-card=input]")).toBeVisible();
    await expect(button(page, "Join the list")).toBeFocused();
  });
});
