import path from "node:path";

import { TODAY, button, card } from "../support/cards.ts";
import { expect, say, test } from "../support/test.ts";

test.use({ viewport: { width: 1280, height: 910 }, reducedMotion: "reduce" });

test("the bank, with a payment in review", async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("bank");
  await say(page, "Pay Acme Logistics 1,250.50 euros on Friday, reference INV-204");
  await expect(button(card(page, "review"), "Confirm")).toBeEnabled();
  await page.screenshot({ path: path.resolve(import.meta.dirname, "../../../docs/screenshot.png") });
});
