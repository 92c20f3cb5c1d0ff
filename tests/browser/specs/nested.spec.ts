// The cards for money, periods, durations, lists and groups.

import type { Locator, Page } from "@playwright/test";

import { button, card, enter, expectAccessible, expectNoOverflow, field, specimen } from "../support/cards.ts";
import { Fixture } from "../support/fixture.ts";
import { confirm, expect, say, test } from "../support/test.ts";

const euros = (amount: string): object => ({ amount, currency: "EUR" });
const DESKS = { item: "Oak desk", quantity: 2, price: euros("1250.50") };
const CHAIRS = { item: "Chair", quantity: 8, price: euros("89.00") };
const INVOICE = { lines: [DESKS, CHAIRS], address: { street: "12 Canal Street", city: "Leeds" } };
const STAY = { days: { start: "2031-06-10", end: "2031-06-14" }, sauna: 5400, extras: ["breakfast", "cot"] };

const group = (within: Page | Locator, name: string): Locator => within.getByRole("group", { name, exact: true });

let app: Fixture;
const expectRun = (args: object): Promise<void> =>
  expect.poll(async () => (await app.runs()).map((run) => JSON.parse(run) as unknown)).toEqual([args]);

for (const [locale, typed, currency, amount, shown] of [
  ["en-US", "1,250.50", "EUR", "1250.50", "€1,250.50"],
  ["de-DE", "1.250,50", "EUR", "1250.50", "1.250,50 €"],
  ["fr-FR", "1 250,5", "USD", "1250.50", "1 250,50 $US"],
  ["en-US", "9999999999999.99", "USD", "9999999999999.99", "$9,999,999,999,999.99"],
  // `Intl` gives this currency no decimals, and ISO 4217 three.
  ["en-US", "10.505", "IQD", "10.505", "IQD 10.505"],
] as const) {
  test(`${typed} ${currency} typed in ${locale} reaches the handler exactly`, async ({ page, open }) => {
    await open("fixture", `/nested?locale=${locale}`);
    app = await new Fixture(page).ready();
    await app.input("pay", { payee: "birch" });
    await field(page, "Amount: currency").selectOption(currency);
    await enter(page, "Amount", typed);
    await expect(card(page, "review").locator("[data-param=amount] dd")).toHaveText(shown);
    await button(page, "Edit amount").click();
    await expect(field(page, "Amount: currency")).toHaveValue(currency);
    await enter(page, "Amount", `${await field(page, "Amount").inputValue()} `);
    await confirm(page);
    await expectRun({ payee: "id-3", amount: { amount, currency } });
  });
}

test.describe(() => {
  test.beforeEach(async ({ page, open }) => {
    await open("fixture", "/nested");
    app = await new Fixture(page).ready();
  });

  test("a part of a cent is refused at the amount, and not rounded", async ({ page }) => {
    await app.input("pay", { payee: "birch" });
    await field(page, "Amount").fill("12.3456");
    await button(page, "Continue").click();
    await expect(field(page, "Amount")).toBeFocused();
    await expect(field(page, "Amount")).toHaveAccessibleDescription(/part of €0.01/);
    await expect(field(page, "Amount: currency")).not.toHaveAttribute("aria-invalid");
    await expectAccessible(page);
  });

  test("a period, a duration and several choices are given in their own controls", async ({ page }) => {
    await app.input("stay");
    await field(group(page, "Days"), "First day").fill("2031-06-10");
    await expect(field(page, "Last day")).toHaveAttribute("min", "2031-06-10");
    await field(page, "Last day").fill("2031-06-09");
    await button(page, "Continue").click();
    await expect(field(page, "Last day")).toBeFocused();
    await expect(field(page, "Last day")).toHaveAccessibleDescription("The last day can't be before the first.");
    await expectAccessible(page);
    await enter(page, "Last day", "2031-06-14");

    await expect(field(page, "Sauna")).toBeFocused();
    await field(page, "Sauna: unit").selectOption("hours");
    await expectAccessible(page);
    await enter(page, "Sauna", "1.5");

    await expect(field(group(page, "Extras"), "Breakfast")).toBeFocused();
    await button(page, "Continue").click();
    await expect(group(page, "Extras")).toHaveAccessibleDescription("Give at least one.");
    await expectAccessible(page);
    await page.keyboard.press("Space");
    await field(page, "Cot").check();
    await button(page, "Continue").click();
    await expect(card(page, "review")).toContainText("1 hour 30 minutes");
    await confirm(page);
    await expectRun(STAY);
  });

  test("rows are added and removed within their limits, and the focus follows", async ({ page }) => {
    await app.input("invoice", { address: INVOICE.address });
    await expect(field(group(page, "Line 1"), "Item")).toBeVisible();
    await expect(button(page, /^Remove/)).toHaveCount(0);
    await field(page, "Item").focus();
    for (const [row, keys] of [["Oak desk", "2", "1250.5"], ["Lamp", "1", "20"], ["Chair", "800", "89"]].entries()) {
      if (row > 0) await button(page, "Add line").press("Enter");
      await expect(field(group(page, `Line ${row + 1}`), "Item")).toBeFocused();
      for (const text of keys) {
        await page.keyboard.type(text);
        await page.keyboard.press("Tab");
      }
    }
    await expect(button(page, "Add line")).toHaveCount(0);
    await button(page, "Remove line 2").press("Enter");
    const second = group(page, "Line 2");
    await expect(field(second, "Item")).toBeFocused();
    await expect(field(second, "Item")).toHaveValue("Chair");
    await expect(field(second, "Price")).toHaveAccessibleDescription("EUR");

    await button(page, "Continue").click();
    await expect(field(second, "Quantity")).toBeFocused();
    await expect(second.getByRole("alert")).toHaveText("Enter a whole number from 1 to 99.");
    await expect(page.locator("[aria-invalid]")).toHaveCount(1);
    await expectAccessible(page);
    await enter(second, "Quantity", "8");
    await confirm(page);
    await expectRun(INVOICE);
  });

  test("a field that the chat fills shows in the group, and what was typed in the others stays", async ({ page }) => {
    await app.input("invoice", { lines: INVOICE.lines });
    await expect(field(group(page, "Address"), "Street")).toHaveAttribute("autocomplete", "address-line1");
    await field(page, "City").fill("Leeds");
    await app.input("invoice", { address: { street: "12 Canal Street" } });
    await expect(field(page, "Street")).toHaveValue("12 Canal Street");
    await expect(field(page, "City")).toHaveValue("Leeds");
    await expect(card(page, "input").locator("[data-param=address]")).toHaveCount(0);
    await expectAccessible(page);
    await button(page, "Continue").click();
    await confirm(page);
    await expectRun(INVOICE);
  });

  test("an optional date that is half filled in is not left out in silence", async ({ page }) => {
    await app.input("invoice", INVOICE);
    await button(page, "Edit address").click();
    await expect(field(page, "Street")).toBeFocused();
    await field(page, "From (optional)").pressSequentially("06");
    await button(page, "Save").click();
    await expect(field(page, "From (optional)")).toBeFocused();
    await expect(field(page, "From (optional)")).toHaveAccessibleDescription("Enter a real day, month and year.");
  });

  test("the review shows a list as a table, and marks the row that changed", async ({ page }) => {
    await app.input("invoice", INVOICE);
    const table = page.getByRole("table", { name: "Lines" });
    await expect(table.getByRole("columnheader")).toHaveText(["Item", "Quantity", "Price"]);
    await expect(table.getByRole("cell")).toHaveText(["Oak desk", "2", "€1,250.50", "Chair", "8", "€89.00"]);
    await expect(page.locator("[data-param=address] .ava-lines").locator("dt, dd")).toHaveText(["Street", "12 Canal Street", "City", "Leeds"]);
    await button(page, "Edit lines").click();
    await enter(group(page, "Line 2"), "Quantity", "6");
    await expect(table.locator("tr[data-changed] td")).toHaveText(["Chair Changed", "6", "€89.00"]);
    await expect(button(page, "Edit lines")).toBeFocused();
    await expect(button(page, "Confirm")).toHaveCSS("opacity", "1");
    await expectAccessible(page);
  });

  for (const [name, action, args, label, change] of [
    ["a removed row", "invoice", INVOICE, "lines", (page: Page) => button(page, "Remove line 1").click()],
    ["a changed field", "invoice", INVOICE, "address", (page: Page) => field(page, "City").fill("York")],
    ["a ticked box", "stay", STAY, "extras", (page: Page) => field(page, "Parking").check()],
    ["another unit", "stay", STAY, "sauna", (page: Page) => field(page, "Sauna: unit").selectOption("hours")],
  ] as const) {
    test(`no yes passes by ${name} that is not saved`, async ({ page }) => {
      await app.input(action, args);
      await app.settles();
      await button(page, `Edit ${label}`).click();
      await change(page);
      await say(page, "yes");
      await expect(page.getByRole("log")).toContainText("isn't saved yet");
      expect(await app.confirm()).toBe(false);
      await button(page, "Discard").click();
      await confirm(page);
      await expectRun(args);
    });
  }

  test("rows that are being edited outlast a check", async ({ page }) => {
    await app.input("invoice", INVOICE);
    await button(page, "Edit lines").click();
    await button(page, "Add line").click();
    await field(group(page, "Line 3"), "Item").fill("Lamp");
    await page.evaluate(() => void (window.answers = { check: () => new Promise<void>((end) => (window.held = { check: end })) }));
    await app.input("invoice", { note: "Thank you" });
    await expect(card(page, "check-pending")).toBeVisible();
    await page.evaluate(() => window.held?.check?.());
    await expect(field(group(page, "Line 3"), "Item")).toHaveValue("Lamp");
  });

  test("an optional list is left out by removing its last row", async ({ page }) => {
    await app.input("stay", { ...STAY, guests: ["ada@example.com"] });
    await button(page, "Edit guests").click();
    await button(page, "Remove guest 1").click();
    await expect(button(page, "Add guest")).toBeFocused();
    await button(page, "Save").click();
    await confirm(page);
    await expectRun(STAY);
  });

  test("editors nest, and a problem is found at any depth", async ({ page }) => {
    await app.input("tour");
    await field(page, "Title").fill("North");
    await button(page, "Add stop").click();
    const stops = [{ town: "York", by: "bus", days: STAY.days }, { town: "Hull", by: "train", days: STAY.days }];
    for (const [at, { town, by }] of stops.entries()) {
      const stop = group(page, `Stop ${at + 1}`);
      await field(stop, "Town").fill(town);
      await stop.getByRole("radio", { name: by }).check();
      await field(stop, "First day").fill(STAY.days.start);
    }
    await field(group(page, "Stop 1"), "Last day").fill(STAY.days.end);
    await button(page, "Continue").click();
    await expect(field(group(page, "Stop 2"), "Last day")).toBeFocused();
    await expectAccessible(page);
    await enter(group(page, "Stop 2"), "Last day", STAY.days.end);
    await expect(page.getByRole("table", { name: "Stops" })).toContainText("Hull");
    await confirm(page);
    await expectRun({ route: { title: "North", stops } });
  });

  test("at 360 px with 200% text, no table or editor overflows or is cut", async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 800 });
    await page.addStyleTag({ content: "html { font-size: 200% }" });
    const expectFit = async (): Promise<void> => {
      await expectNoOverflow(page);
      const boxes = page.locator(".ava-table, .ava-lines, .ava-detail, .ava-fieldset");
      expect(await boxes.evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 200)))).toEqual([]);
    };
    const long = { item: "w".repeat(80), quantity: 99, price: euros("9999999999999.99") };
    for (const [action, args, labels] of [
      ["invoice", INVOICE, ["lines", "address"]],
      ["invoice", { lines: [long] }, ["lines"]],
      ["stay", { ...STAY, guests: ["ada.lovelace@example.com"] }, ["days", "sauna", "extras", "guests"]],
      ["pay", { payee: "birch", amount: euros("1250.50") }, ["payee", "amount"]],
    ] as const) {
      await app.input(action, args);
      for (const label of labels) {
        await expect(button(page, `Edit ${label}`)).toBeVisible();
        await expectFit();
        await button(page, `Edit ${label}`).click();
        await expect(button(page, "Discard")).toBeVisible();
        await expectFit();
        await button(page, "Discard").click();
      }
    }
  });
});

test("a value of no known shape is asked for in the conversation, and never as JSON", async ({ page, open }) => {
  await open("booking", "/gallery");
  const preview = specimen(page, "No known shape").locator("[data-card=input]");
  await expect(preview).toContainText("Please give this in the conversation.");
  await expect(preview.getByRole("textbox")).toHaveCount(0);
  await expect(preview.getByRole("button")).toHaveText(["Cancel"]);
});
