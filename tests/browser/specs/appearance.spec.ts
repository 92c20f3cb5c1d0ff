// Accessibility, layout and theming.

import { TODAY, bookings, button, card, enter, expectAccessible, expectNoOverflow, specimen, talkToReview } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { agree, confirm, expect, test } from "../support/test.ts";

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [320, 1280]) {
    test.describe(`${colorScheme} at ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 800 } });

      test("the gallery passes axe and fits, in both directions", async ({ page, open }) => {
        await open("booking", "/gallery");
        await button(page, "Register a bad action").click();
        await expectAccessible(page);
        await expectNoOverflow(page);
        await page.getByRole("combobox", { name: "Direction" }).selectOption("rtl");
        await button(page, "Open the assistant").click();
        await expect(page.locator(".ava-panel")).toBeInViewport({ ratio: 1 });
        await expectNoOverflow(page);
      });

      test("each stage of a booking passes axe and fits", async ({ page, open }) => {
        const audit = async (): Promise<void> => {
          await expectAccessible(page);
          await expectNoOverflow(page);
        };
        await page.clock.install({ time: TODAY });
        await open("booking");
        await expect(button(page, "Mon 3")).toBeVisible();
        await audit();
        await enter(page, "Message", "Book a demo on Sunday at 2pm");
        await expect(card(page, "input")).toHaveAttribute("data-state", "refused");
        await audit();
        await button(card(page, "input"), /^2:00\sPM$/).click();
        await enter(page, "Name", "w".repeat(200));
        await enter(page, "Email", "ada");
        await expect(page.getByRole("alert")).toBeVisible();
        await audit();
        await enter(page, "Email", "ada@example.com");
        await button(page, "Add team size").click();
        await audit();
        await button(page, "Discard").click();
        await expect(button(page, "Confirm")).toHaveCSS("opacity", "1");
        await audit();
        await confirm(page);
        await expect(bookings(page)).toHaveCount(1);
        await audit();
      });
    });
  }
}

test("the theme switch overrides the system's, and a class of the app's overrides ours", async ({ page, open }) => {
  await open("booking", "/gallery");
  const review = specimen(page, "Review").locator(".ava-card");
  await expect(review).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await expect(review).toHaveCSS("background-color", "rgb(24, 25, 31)");
  await expect(button(page.locator(".forest"), "Confirm")).toHaveCSS("background-color", "rgb(111, 224, 189)");

  await page.addStyleTag({ content: ".forest { padding: 3px } * { padding: 0 } button { background: none }" });
  await expect(page.locator(".forest")).toHaveCSS("padding", "3px");
  await expect(review).toHaveCSS("padding", "16px");
  await expect(button(review, "Confirm")).toHaveCSS("background-color", "rgb(165, 164, 255)");
});

test("a booking is styled under a strict CSP, with no violation", async ({ page, open, logs }) => {
  await page.route("**/", async (route) => {
    const response = await route.fetch();
    const policy = "style-src 'self'; img-src 'self' data:; font-src 'none'";
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
  await open("booking");
  await expect(await talkToReview(page)).toHaveCSS("padding", "16px");
  await confirm(page);
  await expect(bookings(page)).toHaveCount(1);
  await expect(page.locator(".ava-announcer")).toHaveCSS("width", "1px");
  expect(logs.filter((line) => line.includes("Content Security Policy"))).toEqual([]);
});

test("unstyled adds no stylesheet, and a booking still completes", async ({ page, open }) => {
  await open("booking", "/?unstyled");
  await expect(await talkToReview(page)).toHaveCSS("padding", "0px");
  await agree(page);
  await expect(bookings(page)).toHaveCount(1);
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.locator(".ava-inspector")).toBeVisible();
  expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
});

test("with reduced motion nothing moves, and in forced colours a waiting Confirm looks it", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await page.emulateMedia({ forcedColors: "active" });
  await app.holdRuns();
  await app.input("book_demo", DEMO);
  await expect(button(page, "Confirm")).toBeEnabled();
  const ready = await button(page, "Confirm").evaluate((it) => getComputedStyle(it).color);
  await button(page, "Edit name").click();
  await expect(button(page, "Confirm")).not.toHaveCSS("color", ready);
  await button(page, "Discard").click();

  await confirm(page);
  const animations = (): Promise<number> => page.evaluate(() => document.getAnimations().length);
  await expect(card(page, "outcome").locator("svg")).toHaveCSS("animation-name", "ava-spin");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(animations).toBe(0);
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "running");
});
