import { text } from "node:stream/consumers";

import { AxeBuilder } from "@axe-core/playwright";

import type { ChatRequest, ModelTurn } from "../support/model.ts";
import { confirm, expect, say } from "../support/test.ts";
import { card, DAY, log, REQUEST, test } from "./site.ts";

const lastResult = (request?: ChatRequest): string =>
  request?.messages.findLast(({ role }) => role === "tool")?.content ?? "";
const calling = (name: string, args: object = {}): ModelTurn => ({ calls: [[name, args]] });

test("with no model, two sentences open and filter the sales, with no read-back", async ({ page, site }) => {
  await site.visit(page);
  await say(page, "open the sales page");
  await expect(page).toHaveURL(`${site.url}/sales`);
  await say(page, "show me Q3 for the EMEA region");
  await expect(page).toHaveURL(`${site.url}/sales?quarter=Q3&region=EMEA`);
  await expect(page.locator("tbody tr")).toHaveText([/Q3EMEALabels/, /Q3EMEARates/, /Q3EMEAReturns/]);
  await expect(log(page)).toContainText("3 results");
  await expect(log(page)).not.toContainText("go ahead");
  await expect(page.getByRole("textbox", { name: "Message" })).toBeFocused();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("with no model, a note is prefilled and not saved", async ({ page, site }) => {
  await site.visit(page, "/sales");
  await say(page, "draft a note saying EMEA returns are up");
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("EMEA returns are up");
  await expect(page.locator("form li")).toHaveCount(0);
});

test("an export waits for a yes, and has the filtered rows", async ({ page, site }) => {
  const downloads: string[] = [];
  page.on("download", (download) => void download.createReadStream().then(text).then((file) => downloads.push(file)));
  await site.visit(page, "/sales?quarter=q1&region=APAC&region2=x");
  await say(page, "export this as csv");
  await expect(card(page, "review")).toContainText("CSV");
  expect(downloads).toEqual([]);
  await confirm(page);
  await expect.poll(() => downloads).toEqual([expect.stringMatching(/^quarter,.*\n(Q1,APAC,.*\n){3}$/)]);
  await say(page, "go back home");
  await expect(page).toHaveURL(`${site.url}/`);
});

test("an export names its rows, and takes the filters that were asked for", async ({ page, site }) => {
  await site.visit(page, "/sales");
  await say(page, "export Q1 for APAC as csv");
  await expect(card(page, "review")).toContainText(/the year in all regions.*CSV.*Q1.*APAC/);
  const [download] = await Promise.all([page.waitForEvent("download"), confirm(page)]);
  expect(await text(await download.createReadStream())).toMatch(/^quarter,.*\n(Q1,APAC,.*\n){3}$/);
});

test("an export that fails says so, and the page stays", async ({ page, site }) => {
  await page.route("**/api/sales/*", (route) => route.fulfill({ status: 500 }));
  await site.visit(page, "/sales");
  await page.getByRole("button", { name: "Export this as CSV" }).click();
  await confirm(page);
  await expect(card(page, "outcome")).toHaveAttribute("data-state", "failed");
  await expect(page).toHaveURL(`${site.url}/sales`);
});

test("a filter that is not named stays as it is on screen, until it is cleared", async ({ page, site }) => {
  await site.visit(page, "/sales?quarter=Q2");
  for (const [turn, query] of [
    ["now only EMEA", "?quarter=Q2&region=EMEA"],
    ["remove the quarter filter", "?region=EMEA"],
    ["clear the filters", ""],
  ] as const) {
    await say(page, turn);
    await expect(page).toHaveURL(`${site.url}/sales${query}`);
  }
});

test("a drafted note keeps what was typed", async ({ page, site }) => {
  await site.visit(page, "/sales");
  await page.getByRole("textbox", { name: "Note" }).fill("For Monday:");
  await say(page, "draft a note saying call the warehouse");
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("For Monday: call the warehouse");
});

test.describe("with a model", () => {
  test.use({ hasModel: true });

  test("one sentence navigates, filters and narrates the count", async ({ page, site, model }) => {
    model.will(
      { calls: [["navigate", { to: "sales" }], ["setFilters", { quarter: "Q3", region: "EMEA" }]] },
      (request) => ({ text: `I found ${/"resultCount":(\d+)/.exec(lastResult(request))?.[1]} product lines.` }),
    );
    await site.visit(page);
    await say(page, "show me Q3 for the EMEA region");
    await expect(log(page)).toContainText("I found 3 product lines.");
    await expect(page).toHaveURL(`${site.url}/sales?quarter=Q3&region=EMEA`);
    expect(model.requests[1]?.messages[0]?.content).toContain("3 results for Q3 in EMEA");
    expect(model.requests[1]?.tools?.map((tool) => tool.function.name)).toContain("exportReport");
  });

  test("args that break the schema never reach the handler, and the model can try again", async ({ page, site, model }) => {
    const visited: string[] = [];
    model.will(calling("setFilters", { quarter: "Q9" }), calling("setFilters", { quarter: "Q4" }));
    await site.visit(page, "/sales");
    page.on("framenavigated", (frame) => visited.push(new URL(frame.url()).search));
    await say(page, "show me the last quarter");
    await expect.poll(() => visited).toEqual(["?quarter=Q4"]);
    expect(lastResult(model.requests[1])).toContain("quarter");
  });

  test("an edit that the model confirms by itself does not run", async ({ page, site, model }) => {
    const requested: string[] = [];
    page.on("request", (request) => requested.push(request.url()));
    model.will({ calls: [["exportReport", { format: "csv" }], ["confirm_action", {}]] });
    await site.visit(page, "/sales");
    await say(page, "export this as csv");
    await expect(card(page, "review")).toBeVisible();
    await page.getByRole("button", { name: "Cancel" }).click();
    await expect(log(page)).toContainText("won't do that");
    expect(requested.filter((url) => url.includes("/api/sales"))).toEqual([]);
  });

  test("a form is sent only when the user's own words ask for it", async ({ page, site, model }) => {
    const save = { label: "Save note" };
    model.will(calling("page_fill", { label: "Note", value: "Returns are up" }), calling("page_click", save));
    model.will(calling("page_submit", save), { text: "It is in the form." });
    await site.visit(page, "/sales");
    await say(page, "jot down that returns are up");
    await expect(log(page)).toContainText("It is in the form.");
    await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("Returns are up");
    await expect(page.locator("form li")).toHaveCount(0);

    model.will(calling("page_submit", save));
    await say(page, "save the note");
    await expect(page.locator("form li")).toHaveText(["Returns are up"]);
  });

  test("its click on a slot is told to use the action", async ({ page, site, model }) => {
    await site.visit(page);
    const label = (await page.locator(".slots button:enabled").last().innerText()).replace(/\s/g, " ");
    model.will(calling("page_click", { label }), { text: "I will use the action." });
    await say(page, "take the last slot");
    await expect(log(page)).toContainText("I will use the action.");
    expect(lastResult(model.requests[1])).toContain("own tool");
  });

  test("in a review it cannot click Confirm", async ({ page, site, model }) => {
    model.will(calling("book_demo", { slot: `${DAY}T14:00:00`, name: "Ada Lovelace", email: "ada@example.com" }));
    await site.visit(page);
    await say(page, REQUEST);
    await expect(card(page, "review")).toBeVisible();
    model.will(calling("page_click", { label: "Confirm" }), { text: "I may not." });
    await say(page, "who gives the demo?");
    await expect(log(page)).toContainText("I may not.");
    expect(await site.bookings()).toBe(0);
  });
});
