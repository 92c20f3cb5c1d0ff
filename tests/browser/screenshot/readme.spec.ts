import path from "node:path";

import { TODAY, button, talkToReview } from "../support/cards.ts";
import { expect, test } from "../support/test.ts";

test.use({ viewport: { width: 1280, height: 910 }, reducedMotion: "reduce" });

test("the booking site, with a demo in review", async ({ page, open }) => {
  await page.clock.install({ time: TODAY });
  await open("booking");
  await expect(button(await talkToReview(page), "Confirm")).toBeEnabled();
  await page.screenshot({ path: path.resolve(import.meta.dirname, "../../../docs/screenshot.png") });
});
