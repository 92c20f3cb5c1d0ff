import { agree, confirm, expect, say } from "../support/test.ts";
import { card, DAY, log, outcome, REQUEST, receipt, test } from "./site.ts";

test("two browsers race for one slot, and one wins", async ({ browser, page, site }) => {
  const rival = await browser.newPage();
  const pages = [page, rival];
  for (const each of pages) {
    await site.visit(each);
    await say(each, REQUEST);
    await expect(card(each, "review")).toBeVisible();
  }
  await Promise.all(pages.map(confirm));
  const states = async (): Promise<unknown[]> =>
    (await Promise.all(pages.map((each) => card(each, "outcome").getAttribute("data-state")))).sort();
  await expect.poll(states).toEqual(["done", "failed"]);
  expect(await site.bookings()).toBe(1);
  await rival.close();
});

test("a booking is listed after a reload, and can be cancelled by its visitor alone", async ({ page, request, site }) => {
  const rows = page.getByRole("region", { name: "Your bookings" }).getByRole("listitem");
  await site.visit(page);
  await say(page, REQUEST);
  await confirm(page);
  await expect(outcome(page, "done")).toBeVisible();
  await site.visit(page);
  await expect(rows).toHaveText([/March 7, 2:00\sPM.*Ada Lovelace/]);

  await request.post(`${site.url}/api/avatar-token`);
  const [slot, sub] = [`${DAY}T14:00:00`, (await request.storageState()).cookies[0]?.value];
  const headers = { "Time-Zone": "America/New_York", Receipt: receipt({ sub, action: "cancel_booking", args: { booking: slot }, jti: "a" }) };
  expect((await request.delete(`${site.url}/api/bookings/${slot}`, { headers })).status()).toBe(204);
  expect((await page.request.delete(`${site.url}/api/bookings/${slot}`)).status()).toBe(403);
  expect(await site.bookings()).toBe(1);
  await say(page, "cancel my demo");
  await confirm(page);
  await expect(rows).toHaveCount(0);
  expect(await site.bookings()).toBe(0);
});

test("one instant is one slot, which each visitor sees in their own time", async ({ browser, page, site }) => {
  await site.visit(page);
  await say(page, REQUEST);
  await confirm(page);
  await expect(outcome(page, "done")).toBeVisible();

  const london = await browser.newPage({ timezoneId: "Europe/London", locale: "en-GB" });
  await site.visit(london);
  await say(london, REQUEST.replace("2pm", "7pm"));
  await expect(card(london, "input")).toContainText("That time is taken.");
  await say(london, "2pm then");
  await confirm(london);
  await expect(london.getByRole("region", { name: "Your bookings" })).toContainText("14:00");
  expect(await (await fetch(`${site.url}/api/slots/${DAY}`)).json()).not.toContain(`${DAY}T09:00:00`);
  await london.close();
});

test("an unknown path gets the site, with a 404", async ({ page, site }) => {
  expect((await page.goto(`${site.url}/nowhere`))?.status()).toBe(404);
  await expect(page.getByText("There is no such page.")).toBeVisible();
});

test("the API takes a request once, and checks it again", async ({ request, site }) => {
  const demo = { slot: `${DAY}T14:00:00`, name: "Ada", email: "ada@example.com" };
  const post = async (key: string, changes: object = {}, claims: object = {}): Promise<number> => {
    const [data, sub] = [{ ...demo, ...changes }, (await request.storageState()).cookies[0]?.value];
    const Receipt = receipt({ sub, action: "book_demo", args: { ...data, name: data.name.slice(0, 99) }, jti: key, ...claims });
    const options = { headers: { "Idempotency-Key": key, "Time-Zone": "America/New_York", Receipt }, data };
    return (await request.post(`${site.url}/api/bookings`, options)).status();
  };
  expect(await post("a")).toBe(401);
  await request.post(`${site.url}/api/avatar-token`);
  expect([await post("a"), await post("a"), await post("b"), await post("")]).toEqual([201, 200, 409, 400]);
  const mistakes = [{ slot: `${DAY}T03:00:00` }, { slot: "2001-03-07T14:00:00" }, { email: "ada" }, { name: " " }];
  for (const mistake of mistakes) expect(await post("c", mistake), JSON.stringify(mistake)).toBe(422);
  expect([await post("a", { name: "Eve" }), await post("d", { name: "x".repeat(30_000) })]).toEqual([422, 413]);
  const unagreed = [{ args: demo }, { sub: "another visitor" }, { action: "cancel_booking" }, { jti: "a" }, { zone: "UTC" }, { exp: 1 }];
  for (const claims of unagreed) expect(await post("e", { slot: `${DAY}T15:00:00` }, claims), JSON.stringify(claims)).toBe(403);
  expect(await site.bookings()).toBe(1);
});

for (const route of ["/", "/sales?quarter=Q2"]) {
  test.describe(() => {
    test.use({ timezoneId: "Pacific/Auckland", locale: "en-NZ" });
    test(`${route} hydrates cleanly, in another zone than the server's`, async ({ page, site, logs }) => {
      let hydrate = (): void => undefined;
      const waiting = new Promise<void>((resolve) => (hydrate = resolve));
      await page.route("**/*.wasm", (route) => waiting.then(() => route.continue()));
      await page.goto(site.url + route, { waitUntil: "domcontentloaded" });
      const message = page.getByRole("textbox", { name: "Message" });
      await expect(page.locator(".ava-composer")).toHaveCSS("display", "flex");
      await message.fill("Book a demo on 7/3/2041 at 9am");
      const rendered = await message.elementHandle();

      hydrate();
      await page.getByRole("button", { name: "Microphone" }).waitFor();
      expect(await rendered?.evaluate((box) => box.isConnected)).toBe(true);
      await page.getByRole("link", { name: "Book a demo" }).click();
      await message.press("Enter");
      await expect(log(page)).toContainText("name?");
      await say(page, "Ada Lovelace, ada@example.com");
      await expect(log(page)).toContainText(/Thursday,? 7 March 2041 at 9:00.am/);
      // The dashboard has these two handlers, and the booking page does not.
      const unhandled = (key: string): string => `avatar-actions: project action \`${key}\` is unavailable: it has no handler`;
      expect(logs).toEqual(["exportReport", "prefillNote"].map(unhandled));
    });
  });
}

test("hydration mends a panel that differs from what the server drew", async ({ page, site }) => {
  await page.route(`${site.url}/`, async (route) => {
    const html = (await (await route.fetch()).text())
      .replace('class="ava-panel"', 'class="ava-panel" hidden')
      .replace("How can I help?", "Stale");
    await route.fulfill({ contentType: "text/html", body: html });
  });
  await site.visit(page);
  await expect(page.locator(".ava-panel")).toBeVisible();
  await expect(page.locator(".ava-greeting")).toHaveText("How can I help?");
});

test.describe("with a model", () => {
  test.use({ hasModel: true });

  test("its text streams in, its invented email is dropped, and one yes books", async ({ page, site, model }) => {
    const details = { slot: `${DAY}T14:00:00`, name: "Ada Lovelace", email: "made.up@example.com" };
    model.will({ text: "Happy to set that up.", calls: [["book_demo", details]] });
    await site.visit(page);
    await say(page, "Could Ada Lovelace see the product on March 7 2041 at 2pm?");
    await expect(log(page)).toContainText("email address");
    await say(page, "ada@example.com");
    await expect(card(page, "review")).toContainText("ada@example.com");
    await agree(page);
    await expect(outcome(page, "done")).toBeVisible();
    expect([model.requests.length, await site.bookings()]).toEqual([1, 1]);
  });

  test("when it is down, the user is told and the cards still book", async ({ page, site, model }) => {
    model.close();
    await site.visit(page);
    await say(page, "I would like to see the product");
    await expect(log(page)).toContainText("can't reach the assistant");
    await page.locator(".slots button:enabled").last().click();
    for (const value of ["Ada Lovelace", "ada@example.com"]) {
      const field = card(page, "input").getByRole("textbox", { name: value.includes("@") ? /email/i : /name/i });
      await field.fill(value);
      await field.press("Enter");
    }
    await confirm(page);
    await expect(outcome(page, "done")).toContainText("Booked");
  });
});
