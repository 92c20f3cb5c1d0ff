import type { Page } from "@playwright/test";
import type {} from "webmcp-types";

import { launchOptions } from "../support/chromium.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { confirm, expect, say, test } from "../support/test.ts";

interface Answer {
  status: string;
  message: string;
  details?: object;
  data?: unknown;
}

test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--enable-features=WebMCP"] } });

function tools(page: Page) {
  return page.evaluate(async () => {
    const tools = (await document.modelContext?.getTools()) ?? [];
    return tools.map(({ name, title, annotations, inputSchema }) => ({ name, title, annotations, inputSchema }));
  });
}

const names = async (page: Page): Promise<string[]> => (await tools(page)).map(({ name }) => name).sort();

/** Calls a tool as a browser's agent does. */
async function execute(page: Page, name: string, input: object = {}) {
  await expect.poll(() => names(page)).toContain(name);
  const call = await page.evaluateHandle(
    async ([name, input]) => {
      const tool = (await document.modelContext?.getTools())?.find((tool) => tool.name === name) as WebMCP.Tool;
      const call = { abort: new AbortController(), answer: "null" };
      document.modelContext?.executeTool(tool, input, { signal: call.abort.signal }).then(
        (answer) => (call.answer = answer),
        (error: Error) => (call.answer = JSON.stringify({ status: error.name })),
      );
      return call;
    },
    [name, input] as const,
  );
  return {
    /** Null while the call is pending. */
    answer: async () => JSON.parse(await call.evaluate(({ answer }) => answer)) as Answer | null,
    abort: () => call.evaluate(({ abort }) => abort.abort()),
  };
}

test.describe("on the booking site", () => {
  const confirmButton = (page: Page) => page.getByRole("button", { name: "Confirm", exact: true });
  const bookings = (page: Page) => page.getByRole("region", { name: "Your bookings" }).getByRole("listitem");
  const ADA = { ...DEMO, slot: "2031-03-06T10:00:00" };

  test.beforeEach(({ open }) => open("booking"));

  test("a call stays pending until Confirm, and then gives the outcome", async ({ page }) => {
    const call = await execute(page, "book_demo", ADA);
    await expect(confirmButton(page)).toBeEnabled();
    expect(await call.answer()).toBeNull();
    await expect(bookings(page)).toHaveCount(0);
    await confirm(page);
    const message = "Booked. The invite is on its way to ada@example.com.";
    await expect.poll(call.answer).toEqual({ status: "done", message, details: ADA });
    await expect(bookings(page)).toHaveCount(1);
  });

  test("what a call leaves out is collected from the user", async ({ page }) => {
    const call = await execute(page, "book_demo", { slot: ADA.slot, name: ADA.name });
    await say(page, ADA.email);
    await confirm(page);
    await expect.poll(call.answer).toMatchObject({ status: "done", details: ADA });
  });

  test("input that does not fit is refused in words, and starts nothing", async ({ page }) => {
    for (const [input, words] of [
      [{ ...ADA, email: 7 }, "`email` of `book_demo` must be an email address"],
      [{ ...ADA, slot: "2031-02-30T10:00:00" }, "must be a real date and time"],
      [{ team_size: "huge" }, "must be one of: 1-10, 11-50, 51+"],
      [{ ...ADA, confirmed: true }, "has no param `confirmed`"],
      [{ name: "x".repeat(20_000) }, "over 16 KB"],
      [[ADA], "must be a JSON object"],
    ] as const) {
      const call = await execute(page, "book_demo", input);
      await expect.poll(call.answer).toEqual({ status: "refused", message: expect.stringContaining(words) });
    }
    await expect(page.locator(".ava-card")).toHaveCount(0);
  });

  test("two calls at once give one review and one booking, and both are told its details", async ({ page }) => {
    const grace = { ...ADA, name: "Grace Hopper" };
    const calls = [await execute(page, "book_demo", ADA), await execute(page, "book_demo", grace)];
    await expect(page.locator(".ava-card")).toContainText(grace.name);
    await expect(confirmButton(page)).toHaveCount(1);
    await confirm(page);
    for (const call of calls) await expect.poll(call.answer).toMatchObject({ status: "done", details: grace });
    await expect(bookings(page)).toHaveCount(1);
  });

  test("the user's Cancel is the call's answer", async ({ page }) => {
    const call = await execute(page, "book_demo", ADA);
    await expect(confirmButton(page)).toBeVisible();
    await page.getByRole("button", { name: "Cancel", exact: true }).click();
    await expect.poll(call.answer).toMatchObject({ status: "cancelled" });
  });

  test("a lookup is read-only and answers at once, and an action requires no detail", async ({ page }) => {
    const call = await execute(page, "open_slots", { day: "2031-03-06" });
    await expect.poll(call.answer).toMatchObject({ status: "done", data: expect.arrayContaining([ADA.slot]) });
    const [book, , look] = await tools(page);
    expect(look).toMatchObject({ name: "open_slots", annotations: { readOnlyHint: true, consequentialHint: false } });
    expect(book).toMatchObject({ title: "Book a demo", annotations: { readOnlyHint: false, consequentialHint: true } });
    expect(book?.inputSchema).toHaveProperty("properties.email.type", "string");
    expect(book?.inputSchema).not.toHaveProperty("required");
  });

  test("the tools follow the route, and a call in review expires with its page", async ({ page, logs }) => {
    await expect.poll(() => names(page)).toEqual(["book_demo", "list_bookings", "open_slots"]);
    const call = await execute(page, "book_demo", ADA);
    await expect(confirmButton(page)).toBeVisible();
    await page.getByRole("link", { name: "Track an order" }).click();
    await expect.poll(() => names(page)).toEqual(["track_order"]);
    await expect.poll(call.answer).toMatchObject({ status: "expired" });
    await page.goBack();
    await expect.poll(() => names(page)).toEqual(["book_demo", "list_bookings", "open_slots"]);
    expect(logs.join()).not.toContain("WebMCP did not take");
  });
});

test.describe("on the fixture", () => {
  test.beforeEach(async ({ page, open }) => {
    await open("fixture", "/booking");
    await new Fixture(page).ready();
  });

  test("an aborted call cancels its review", async ({ page }) => {
    const [app, call] = [new Fixture(page), await execute(page, "book_demo", DEMO)];
    await app.reaches("review");
    await call.abort();
    await app.reaches("cancelled");
    expect(await app.runs()).toEqual([]);
  });

  test("a running action outlasts an abort, and cannot be replaced", async ({ page }) => {
    const [app, call] = [new Fixture(page), await execute(page, "book_demo", DEMO)];
    await app.holdRuns();
    await confirm(page);
    await app.reaches("running");
    await call.abort();
    await expect.poll((await execute(page, "book_demo", DEMO)).answer).toMatchObject({ status: "refused" });
    await app.finishRun();
    expect((await app.reaches("done"))?.outcome?.ok).toBe(true);
    expect(await app.runs()).toHaveLength(1);
  });

  test("a handler's refusal is a failure, and its crash leaves doubt", async ({ page }) => {
    await page.evaluate(() => (window.answers = { run: () => "the calendar is full" }));
    const refused = await execute(page, "book_demo", DEMO);
    await confirm(page);
    await expect.poll(refused.answer).toMatchObject({ status: "failed", message: "the calendar is full" });

    await page.evaluate(() => (window.answers = { run: () => Promise.reject(new Error("socket 7")) }));
    const crashed = await execute(page, "book_demo", DEMO);
    await confirm(page);
    const message = "It may have gone through: the action failed";
    await expect.poll(crashed.answer).toMatchObject({ status: "unknown", message });
  });

  test("a handler that leaves its page still answers the call", async ({ page }) => {
    const app = new Fixture(page);
    await app.holdRuns();
    await app.navigate("/leaving");
    const call = await execute(page, "close_account");
    await confirm(page);
    await expect.poll(() => names(page)).not.toContain("close_account");
    await app.finishRun();
    await expect.poll(call.answer).toEqual({ status: "done", message: "The account is closed." });
  });

  test("unmounting the provider removes the tools and answers a waiting call", async ({ page }) => {
    const call = await execute(page, "book_demo", DEMO);
    await new Fixture(page).reaches("review");
    await page.evaluate(() => window.app.unmountAll());
    await expect.poll(() => names(page)).toEqual([]);
    await expect.poll(call.answer).toMatchObject({ status: expect.stringMatching(/unknown|expired/) });
  });

  test("page controls are not tools", async ({ page }) => {
    await new Fixture(page).navigate("/controls");
    await expect.poll(() => names(page)).not.toContain("find_price");
    expect((await names(page)).filter((name) => name.startsWith("page_"))).toEqual([]);
  });

  test("a name that the page's own script holds is left to it, with a warning", async ({ page, logs }) => {
    const own = { name: "pay_bill", description: "The page's own." };
    await page.evaluate((tool) => document.modelContext?.registerTool({ ...tool, execute: () => "own" }), own);
    await new Fixture(page).navigate("/checkout");
    await expect.poll(() => names(page)).toEqual(["clear_note", "pay_bill"]);
    await expect.poll(() => logs.join()).toContain("WebMCP did not take the tool `pay_bill`");
  });
});

test.describe("in the bank", () => {
  test.beforeEach(({ open }) => open("bank"));

  test("a call pays a searched payee an exact amount, and is answered with labels", async ({ page }) => {
    const call = await execute(page, "pay", { payee: "Acme Log", amount: { amount: "1250.5", currency: "EUR" } });
    await confirm(page);
    const details = { payee: "Acme Logistics GmbH", amount: { amount: "1250.50", currency: "EUR" }, from: "current" };
    await expect.poll(call.answer).toMatchObject({ status: "done", details });
  });

  test("a call gives rows, a part of a group and a period", async ({ page }) => {
    const lines = [{ item: "Desk", quantity: 2, price: { amount: "400" } }];
    const invoice = await execute(page, "write_invoice", { customer: "Elm Media", lines, address: { street: "5 Mill Lane" }, due: "2099-01-31" });
    for (const turn of ["Leeds", "LS1 4AB"]) await say(page, turn);
    await confirm(page);
    await expect.poll(invoice.answer).toMatchObject({ status: "done", details: { address: { city: "Leeds" } } });

    const statement = await execute(page, "statement", { period: { start: "2001-01-01", end: "2001-01-31" } });
    await expect.poll(statement.answer).toMatchObject({ status: "done", data: [] });
  });
});
