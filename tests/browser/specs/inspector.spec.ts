import type { Locator, Page } from "@playwright/test";

import { button, card, enter, specimen } from "../support/cards.ts";
import { expect, test } from "../support/test.ts";

const part = (page: Page, name: string): Locator => page.locator(`.ava-inspector [data-part=${name}]`);

test("it lists what is registered, and what was refused and why", async ({ page, open }) => {
  await open("booking");
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(part(page, "registered").locator("code")).toHaveText(["plan_event", "reserve_table", "join_list", "pay_supplier"]);
  await expect(part(page, "registered")).toContainText("room: enum, note?: string");
  await button(page, "Register a bad action").click();
  await expect(part(page, "refused").getByRole("listitem")).toHaveText([/INVALID_INPUT.*`Bad Name`.*lower-case/]);
});

test("it follows the flow, and times its checks and its run", async ({ page, open }) => {
  await open("booking", "/gallery");
  const live = specimen(page, "Your card among ours");
  await button(live, "Reserve a table").click();
  await enter(live, "Guests", "11");
  await button(card(page, "input"), "8").click();
  await expect(part(page, "flow")).toContainText('stage: "review"');
  await button(live, "Reserve it").click();
  await expect(part(page, "timeline").getByRole("listitem")).toHaveText([
    /Done\s*reserve_table\s*\d+ ms\s*Your table for 8 is reserved/,
    /Run started\s*reserve_table\s*{"guests":8}/,
    /Check passed\s*reserve_table.guests\s*\d+ ms/,
    /Check refused\s*reserve_table.guests\s*\d+ ms/,
  ]);
});
