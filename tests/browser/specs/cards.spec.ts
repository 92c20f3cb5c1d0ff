// What each card does with the user's presses and keys.

import type { Page } from "@playwright/test";

import { TODAY, button, card, enter, field, listen, messageBox, specimen } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { confirm, expect, say, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

test.describe("on a page whose checks and runs the test decides", () => {
  let app: Fixture;

  test.beforeEach(async ({ page, open }) => {
    await page.clock.install({ time: TODAY });
    await open("fixture", "/booking");
    app = await new Fixture(page).ready();
  });

  test("our Confirm and the hook's take no press for 400 ms after the details appear or change", async ({ page }) => {
    await page.clock.pauseAt(TODAY.getTime() + 600_000);
    for (const details of [DEMO, { name: "Grace Hopper" }]) {
      await app.input("book_demo", details);
      await expect(async () => {
        await page.clock.runFor(1);
        await expect(card(page, "review")).toContainText(details.name, { timeout: 50 });
      }).toPass({ intervals: [0] });
      await page.clock.runFor(300);
      await expect(button(page, "Confirm")).toHaveAttribute("aria-disabled", "true");
      await button(page, "Confirm").click({ force: true });
      expect(await app.confirm()).toBe(false);
      expect((await app.errors()).at(-1)).toMatch(/^INVALID_INPUT.*before the user could have read/);
      await page.clock.runFor(150);
      await expect(button(page, "Confirm")).toBeEnabled();
      expect(await app.runs()).toEqual([]);
    }
    await page.clock.resume();
    await confirm(page);
    await expect.poll(app.runs).toEqual([`${DEMO.slot} Grace Hopper ${DEMO.email}`]);
  });

  test("the hook's confirm runs nothing past an unsaved edit, and the user hears why", async ({ page }) => {
    await app.input("book_demo", DEMO);
    await button(page, "Edit email").click();
    await field(page, "Email").fill("right@example.com");
    await app.settles();
    expect(await app.confirm()).toBe(false);
    await expect(page.getByRole("log")).toContainText("isn't saved yet");

    await button(page, "Save").click();
    await expect(card(page, "review")).toContainText("right@example.com");
    await app.settles();
    expect(await app.confirm()).toBe(true);
    await expect.poll(app.runs).toEqual([`${DEMO.slot} ${DEMO.name} right@example.com`]);
  });

  test("a detail is edited in place, and Confirm waits for the editor", async ({ page }) => {
    await app.input("book_demo", DEMO);
    await button(page, "Edit email").click();
    await expect(field(page, "Email")).toBeFocused();
    await expect(field(page, "Email")).toHaveValue(DEMO.email);
    await field(page, "Email").fill("unsaved@example.com");
    await page.clock.runFor(1000);
    await button(page, "Confirm").click({ force: true });
    await field(page, "Email").press("Escape");
    await expect(button(page, "Edit email")).toBeFocused();

    await button(page, "Edit email").click();
    await enter(page, "Email", "grace@example.com");
    await expect(page.locator("[data-changed]")).toContainText("grace@example.com");
    await confirm(page);
    await expect.poll(app.runs).toEqual([`${DEMO.slot} ${DEMO.name} grace@example.com`]);
  });

  test("the review counts down, warns once, and can be extended", async ({ page }) => {
    await app.input("book_demo", DEMO);
    await expect(page.getByRole("timer")).toHaveText(/^(2:00|1:[45]\d) left$/);
    const heard = await listen(page);
    await page.clock.fastForward(91_000);
    await expect(page.getByRole("timer")).toHaveText(/^0:[12]\d left$/);
    await page.clock.runFor(2000);
    await button(page, "More time").click();
    await expect(page.getByRole("timer")).toHaveText(/^(2:00|1:[45]\d) left$/);
    await expect(button(page, "More time")).toBeFocused();
    expect(await heard()).toEqual([expect.stringContaining("Half a minute"), "You have more time."]);

    await page.clock.fastForward(121_000);
    await expect(card(page, "outcome")).toHaveAttribute("data-state", "expired");
    await expect(card(page, "outcome")).toBeFocused();
  });

  test("what is being typed stays through other reports and a check", async ({ page }) => {
    await app.input("book_demo", { slot: DEMO.slot });
    await field(page, "Name").fill("Ada Lov");
    await app.input("book_demo", { email: DEMO.email });
    await expect(card(page, "input")).toContainText(DEMO.email);
    await app.input("book_demo", { slot: "2031-03-06T15:00:00" });
    await expect(card(page, "input")).toContainText(/3:00\sPM/);
    await expect(field(page, "Name")).toHaveValue("Ada Lov");
    await expect(field(page, "Name")).toBeFocused();
    await page.keyboard.type("elace");
    await expect(field(page, "Name")).toHaveValue("Ada Lovelace");
  });

  test("a refused value stays in its field, which the reason describes", async ({ page }) => {
    await page.evaluate(() => (window.answers = { check: () => "we are closed then" }));
    await app.input("book_demo");
    await enter(page, "Slot", "2031-03-06T22:00");
    await expect(field(page, "Slot")).toHaveAccessibleDescription("We are closed then.");
    await expect(field(page, "Slot")).toHaveValue("2031-03-06T22:00");
    await expect(field(page, "Slot")).toBeFocused();
  });

  test("a bad value is explained in place and never sent", async ({ page }) => {
    await app.input("book_demo", { slot: DEMO.slot, name: DEMO.name });
    await field(page, "Email").fill("ada@example");
    await button(page, "Continue").click();
    await expect(field(page, "Email")).toHaveAccessibleDescription("Enter an address like name@example.com.");
    await expect(field(page, "Email")).toHaveAttribute("aria-invalid", "true");
    await expect(field(page, "Email")).toBeFocused();
    await field(page, "Email").fill(DEMO.email);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(await app.errors()).toEqual([]);
  });

  test("a run that times out is uncertain, and the next review warns", async ({ page }) => {
    await app.holdRuns();
    await app.run("book_demo", DEMO);
    await expect(card(page, "outcome")).toHaveAttribute("data-state", "running");
    await page.clock.fastForward(12_500);
    await expect(card(page, "outcome")).toContainText("This may have gone through");
    await app.input("book_demo", DEMO);
    await expect(card(page, "review")).toContainText("could do it twice");
  });

  test("a review that appears under typing fingers takes no focus, runs nothing and is announced once", async ({ page }) => {
    await messageBox(page).focus();
    const heard = await listen(page);
    await app.input("book_demo", DEMO);
    await expect(button(page, "Confirm")).toBeEnabled();
    await page.keyboard.type("  \n \n");
    await page.clock.runFor(3000);
    await expect(messageBox(page)).toBeFocused();
    await expect(card(page, "review")).toBeVisible();
    expect(await app.runs()).toEqual([]);
    expect(await heard()).toEqual([expect.stringContaining("Shall I go ahead?")]);
  });

  test("Enter held down in the last field does not confirm", async ({ page }) => {
    await app.input("book_demo", { slot: DEMO.slot, name: DEMO.name });
    await enter(page, "Email", DEMO.email);
    await expect(button(page, "Confirm")).toBeEnabled();
    await page.keyboard.type("\n\n ");
    await page.clock.runFor(100);
    await expect(card(page, "review")).toBeFocused();
    expect(await app.runs()).toEqual([]);
  });

  test("a long run is announced, and then its outcome, once each", async ({ page }) => {
    await app.holdRuns();
    await app.input("book_demo", DEMO);
    await expect(card(page, "review")).toBeVisible();
    const heard = await listen(page);
    await confirm(page);
    await expect.poll(heard).toEqual(["Working on it…"]);
    await app.finishRun();
    await expect.poll(heard).toEqual(["Working on it…", expect.stringContaining("Booked")]);
  });
});

test("a stage or a kind from a later server renders nothing", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/booking?custom");
  await new Fixture(page).ready();
  await wire.flush();
  let revision = 0;
  const report = (stage: string, kind: string): Promise<void> =>
    wire.give({ flow: { actionId: "a", name: "book_demo", revision: ++revision, stage, awaiting: { kind }, args: { seats: 2 } } });

  for (const [stage, kind] of [["escalated", "confirm"], ["review", "signature"], ["collecting", "upload"]] as const) {
    await report("review", "confirm");
    await expect(card(page, "review").getByRole("definition")).toHaveText(["2"]);
    await report(stage, kind);
    await expect(page.locator(".ava-card")).toHaveCount(0);
  }
});

test.describe("in the gallery", () => {
  test.beforeEach(({ open }) => open("booking", "/gallery"));

  test("each type has its native control", async ({ page }) => {
    for (const [title, attributes] of Object.entries({
      Text: "[type=text][autocomplete=name]",
      Email: "[type=email][inputmode=email][autocomplete=email]",
      Phone: "[type=tel][inputmode=tel][autocomplete=tel]",
      Date: "[type=date]",
      Time: "[type=time]",
      "Date and time": "[type=datetime-local]",
      Number: "[type=text][inputmode=decimal]",
      "Whole number": "[type=text][inputmode=numeric]",
      "Yes or no": "[type=radio][value=true]",
      Choice: "[type=radio][value=roof_terrace]",
    })) {
      await expect(specimen(page, title).locator(`input${attributes}`), title).toBeVisible();
    }
  });

  async function pick(page: Page, choice: string): Promise<void> {
    await card(page, "input").getByRole("radio", { name: choice }).check();
    await button(card(page, "input"), "Weiter").click();
  }

  test("every type is typed, and read back in the user's locale", async ({ page }) => {
    await page.getByRole("combobox", { name: "Language" }).first().selectOption("de");
    await button(page, "Plan an event").click();
    const input = card(page, "input");
    await enter(input, "Title", " <b>Fest</b> ");
    await enter(input, "Phone", "+49 (30) 123-456");
    await enter(input, "Day", "2031-03-06");
    await enter(input, "Start", "18:30");
    await enter(input, "Budget", "12.500,5");
    await pick(page, "Nein");
    await pick(page, "Roof terrace");
    const details = ["<b>Fest</b>", "+4930123456", "Donnerstag, 6. März 2031", "18:30", "12.500,5", "nein", "Roof terrace"];
    const review = card(page, "review");
    await expect(review.getByRole("definition")).toHaveText([...details, "Optional"]);

    await button(review, "Note ergänzen").click();
    await field(review, "Note").fill("Mit Musik");
    await button(review, "Speichern").click();
    await expect(review.getByRole("definition")).toHaveText([...details, "Mit Musik"]);
    await button(review, "Note ändern").click();
    await field(review, "Note").clear();
    await button(review, "Speichern").click();
    await expect(review.getByRole("definition")).toHaveText([...details, "Keine Angabe"]);
    await button(review, "Budget ändern").click();
    await expect(field(review, "Budget")).toHaveValue("12500,5");
  });

  test("a slot's card stands in for ours, and a preview's buttons leave the live flow alone", async ({ page, logs }) => {
    const live = specimen(page, "Your card among ours");
    await button(live, "Reserve a table").click();
    await enter(live, "Guests", "3");
    await expect(live.getByRole("group", { name: "Your table" })).toContainText("Table for 3");
    await expect(card(page, "review")).toHaveCount(0);

    await expect(button(live, "Reserve it")).toBeEnabled();
    await button(specimen(page, "Review"), "Confirm").click();
    await expect(specimen(page, "Built on the hook").locator(".ticket")).toContainText("Table for 4");
    await button(specimen(page, "Built on the hook"), "Reserve it").click();
    await button(live, "Not now").click();
    await expect(card(page, "outcome")).toHaveAttribute("data-state", "cancelled");
    await expect(card(page, "outcome")).toBeFocused();
    expect(logs.filter((line) => line.includes("avatar-actions"))).toEqual([]);
  });

  test("markup in a label, a value, a reason, a result or a message stays text", async ({ page }) => {
    const markup = "<img src=x onerror=alert(1)> & <b>bold</b>";
    for (const title of ["Markup in a reason", "Markup in a label and a value", "Markup in a result"]) {
      await expect(specimen(page, title).locator(".ava-card")).toContainText(markup);
    }
    await button(page, "Open the assistant").click();
    await say(page, markup);
    await expect(page.getByRole("log")).toContainText(markup);
    await expect(page.locator("img, b")).toHaveCount(0);
  });
});
