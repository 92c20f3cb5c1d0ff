import { Fixture } from "../support/fixture.ts";
import { expect, test } from "../support/test.ts";

for (const [timezoneId, now] of [
  ["America/Los_Angeles", "2031-03-04T23:30:00-08:00"],
  ["Pacific/Auckland", "2031-03-04T00:30:00+13:00"],
] as const) {
  test.describe(timezoneId, () => {
    test.use({ timezoneId });
    test("tomorrow is the user's own", async ({ page, open }) => {
      await page.clock.install({ time: now });
      await open("fixture", "/booking");
      const app = await new Fixture(page).ready();
      await app.ask("book a demo tomorrow at 10am");
      expect((await app.flow())?.args).toEqual({ slot: "2031-03-05T10:00:00" });
    });
  });
}

test("a time that the clocks skip is asked about", async ({ page, open }) => {
  await page.clock.install({ time: "2031-03-04T12:00:00-05:00" });
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  expect(await app.ask("book a demo on March 9 at 2:30am")).toContain("clocks go forward");
  expect((await app.flow())?.args).toEqual({});
});
