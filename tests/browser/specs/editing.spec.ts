// A review's editor, and what a card says of a press that has no answer yet.

import type { Page } from "@playwright/test";

import { TODAY, button, card, enter, field, lastLine, listen } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { agree, confirm, expect, say, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

test.describe("in a review", () => {
  let app: Fixture;

  test.beforeEach(async ({ page, open }) => {
    await page.clock.install({ time: TODAY });
    await open("fixture", "/booking");
    app = await new Fixture(page).ready();
    await app.input("book_demo", DEMO);
  });

  for (const [label, text, run] of [
    ["Email", "grace@example.com", `${DEMO.slot} Grace Hopper grace@example.com`],
    ["Slot", "2031-03-06T15:00", `2031-03-06T15:00:00 Grace Hopper ${DEMO.email}`],
  ] as const) {
    test(`an edit of the ${label.toLowerCase()} is kept when another pencil is pressed`, async ({ page }) => {
      await button(page, `Edit ${label.toLowerCase()}`).click();
      await field(page, label).fill(text);
      await button(page, "Edit name").click();
      await expect(field(page, "Name")).toBeFocused();
      await enter(page, "Name", "Grace Hopper");
      await confirm(page);
      await expect.poll(app.runs).toEqual([run]);
    });
  }

  test("an edit that cannot be saved keeps its editor, and a dimmed Confirm says why", async ({ page }) => {
    await button(page, "Edit email").click();
    await field(page, "Email").fill("grace@example");
    await button(page, "Edit name").click();
    await expect(field(page, "Email")).toHaveAccessibleDescription("Enter an address like name@example.com.");
    await expect(field(page, "Email")).toBeFocused();
    await expect(button(page, "Confirm")).toHaveAccessibleDescription("Save or discard your edit first.");
  });

  test("typing in the editor keeps the review from expiring", async ({ page }) => {
    await button(page, "Edit name").click();
    for (const letter of " Kin") {
      await page.clock.fastForward(80_000);
      await field(page, "Name").press(letter);
      await expect(page.getByRole("timer")).toHaveText(/^(2:00|1:5\d) left$/);
    }
    await expect(field(page, "Name")).toHaveValue("Ada Lovelace Kin");
  });

  test("the card warns before the last turn, and More time gives the turns back", async ({ page }) => {
    const warning = card(page, "review").getByText("one more message");
    await app.ask("purple monkey");
    await expect(warning).toHaveCount(0);
    const heard = await listen(page);
    await app.ask("purple monkey");
    await expect(warning).toBeVisible();
    expect((await heard()).filter((line) => line.includes("one more message"))).toHaveLength(1);
    await button(page, "More time").click();
    await expect(warning).toHaveCount(0);
    await app.ask("purple monkey");
    await app.reaches("review");
  });

  test("a typed yes waits out the 400 ms as a press does", async ({ page }) => {
    await app.settles();
    await page.clock.pauseAt(TODAY.getTime() + 60_000);
    const reply = async (text: string): Promise<void> => {
      const before = (await app.lines()).length;
      await say(page, text);
      await expect.poll(async () => (await page.clock.runFor(1), (await app.lines()).length)).toBeGreaterThan(before + 1);
    };
    await reply("my name is Grace Hopper");
    await reply("yes");
    await expect(lastLine(page)).toContainText("go ahead?");
    expect(await app.runs()).toEqual([]);
    await page.clock.resume();
    await agree(page);
    await expect.poll(app.runs).toEqual([`${DEMO.slot} Grace Hopper ${DEMO.email}`]);
  });
});

test.describe("when the session is slow or silent", () => {
  let wire: Wire;

  const report = (stage: string, awaiting: object, args: object): Promise<void> => {
    const params = [{ name: "name", type: "string", label: "Name" }];
    return wire.give({ flow: { actionId: "a", name: "book_demo", revision: 1, stage, params, awaiting, args } });
  };
  const isSending = (page: Page): Promise<void> => expect(page.locator(".ava-card").getByText("Sending…")).toBeVisible();

  test.beforeEach(async ({ page, open }) => {
    await page.clock.install({ time: TODAY });
    wire = await Wire.install(page, { siteActions: true });
    await open("fixture", "/booking?custom");
    await new Fixture(page).ready();
    await wire.flush();
    await wire.give({ line: { id: 1, text: "Hello." } });
  });

  test("a Confirm shows that it is on its way, and then that it was lost", async ({ page }) => {
    await report("review", { kind: "confirm" }, { name: "Ada" });
    await confirm(page);
    await expect(button(page, "Confirm")).toBeDisabled();
    await isSending(page);
    await expect(async () => {
      await page.clock.runFor(1000);
      await expect(page.locator(".ava-card")).toContainText(/could not be sent|Nothing was done/, { timeout: 50 });
    }).toPass({ intervals: [0] });
  });

  test("a value that the session refuses stays in its field, with words", async ({ page }) => {
    await report("collecting", { kind: "input", param: "name" }, {});
    await enter(page, "Name", "Ada");
    await isSending(page);
    await wire.give({ error: { code: "INVALID_INPUT", message: "`name` does not fit its pattern" } });
    await expect(field(page, "Name")).toHaveAccessibleDescription(/can't be used here/);
    await expect(field(page, "Name")).toHaveValue("Ada");
    await expect(button(page, "Continue")).toBeEnabled();
  });

  test("an editor stays open until its value is taken", async ({ page }) => {
    await report("review", { kind: "confirm" }, { name: "Ada" });
    await button(page, "Edit name").click();
    await enter(page, "Name", "Grace");
    await isSending(page);
    await wire.give({ error: { code: "INVALID_INPUT", message: "`name` does not fit its pattern" } });
    await expect(field(page, "Name")).toHaveAccessibleDescription(/can't be used here/);
    await expect(button(page, "Confirm")).toBeDisabled();
  });
});
