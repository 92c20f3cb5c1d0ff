// The test plays a session that orders whatever it likes, so each rule here is the page's own.

import type { Page } from "@playwright/test";

import { Fixture } from "../support/fixture.ts";
import { expect, test as base } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

const test = base.extend<{ wire: Wire }>({
  wire: async ({ page, open }, use) => {
    const wire = await Wire.install(page, { siteActions: true, pageControls: true });
    await open("fixture", "/controls?custom");
    await new Fixture(page).ready();
    await wire.flush();
    await use(wire);
  },
});

/** Adds markup. A form that is sent goes to `/sent`, or its listener leaves `#heard`. */
function show(page: Page, markup: string): Promise<void> {
  return page.locator("#markup").evaluate((place, markup) => {
    place.innerHTML = markup;
    for (const form of place.querySelectorAll("form")) {
      form.action = "/sent";
      form.onsubmit = (event) => (event.preventDefault(), (location.hash = "heard"));
    }
  }, markup);
}

const wasSent = (page: Page): boolean => /sent|heard/.test(page.url());

test("a click and a fill reach Leptos's bindings, and the assistant sees the result", async ({ page, wire }) => {
  await wire.run("page_fill", { label: "city", value: "Oslo" });
  await wire.run("page_fill", { label: "Size", value: "large" });
  await wire.run("page_click", { label: "Gift" });
  await wire.run("page_click", { label: "More" });
  await expect(page.locator("output")).toHaveText("Oslo/l/true/1");
  const listed = (await wire.context("page controls"))?.trim().split("\n") ?? [];
  expect(listed.slice(0, 4).map((line) => JSON.parse(line) as unknown)).toEqual([
    { field: "City", type: "text", value: "Oslo" },
    { list: "Size", value: "Large", options: ["Small", "Large"] },
    { toggle: "Gift", on: true },
    { button: "More" },
  ]);
});

test("without the grant the page is neither shown nor touched", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/controls?custom");
  await new Fixture(page).ready();
  expect(await wire.context("page controls")).toBeUndefined();
  expect(await wire.sets()).toEqual([["place_order"]]);
  for (const serial of [1, 2, 3, 4]) {
    const run = { callId: `c${serial}`, actionId: `a${serial}`, name: "page_click", serial, timeoutMs: 5000 };
    await wire.give({ run: { ...run, args: { label: "More" } } });
  }
  await expect.poll(async () => (await wire.sent("result")).length).toBe(4);
  await expect(page.locator("output")).toHaveText("/s/false/0");
});

for (const [kind, markup] of Object.entries({
  "a button with no type": "<form><button>Go</button></form>",
  "a button with an unknown type": "<form><button type='fancy'>Go</button></form>",
  "a submit input": "<form><input type='submit' value='Go'></form>",
  "an image input": "<form><input type='image' alt='Go' width='40' height='24'></form>",
  "a button outside its form": "<form id='far'></form><button form='far'>Go</button>",
  "a span inside a submit button": "<form><button aria-label='Outer'><span role='button'>Go</span></button></form>",
  "a label of a submit button": "<form><label role='button' for='b'>Go</label><button id='b' hidden></button></form>",
  "a button that requests it": "<form><button type='button' onclick='form.requestSubmit()'>Go</button></form>",
  "a button that calls submit()": "<form><button type='button' onclick='form.submit()'>Go</button></form>",
  "a button that submits from a timer": "<form><button type='button' onclick='setTimeout(() => form.submit())'>Go",
})) {
  test(`a click never submits through ${kind}`, async ({ page, wire }) => {
    await show(page, markup);
    expect((await wire.run("page_click", { label: "Go" }))?.words).toMatch(/sends? a form/);
    expect(wasSent(page)).toBe(false);
  });
}

test("a fill never submits, and the user still can", async ({ page, wire }) => {
  await show(page, "<form><input aria-label='Find' onchange='form.requestSubmit()'><button>Go</button></form>");
  await wire.run("page_fill", { label: "Find", value: "shoes" });
  expect(wasSent(page)).toBe(false);
  await page.getByRole("button", { name: "Go" }).click();
  await expect.poll(() => wasSent(page)).toBe(true);
});

test("a submit sends only a valid form", async ({ page, wire }) => {
  await show(page, "<form><input aria-label='Find' required><button>Go</button></form>");
  expect((await wire.run("page_submit", { label: "Go" }))?.words).toContain("not valid");
  expect((await wire.run("page_submit", { label: "More" }))?.ending).toBe("refused");
  await wire.run("page_fill", { label: "Find", value: "shoes" });
  expect((await wire.run("page_submit", { label: "Go" }))?.ending).toBe("done");
  expect(wasSent(page)).toBe(true);
});

test("password, payment, hidden and fenced fields are never read or touched", async ({ page, wire }) => {
  const fields = [
    "<input type='password' @>",
    "<input autocomplete='current-password' @>",
    "<input autocomplete='section-a billing CC-NUMBER' @>",
    "<input autocomplete='one-time-code' @>",
    "<input name='cardNumber' @>",
    "<input id='cvv' @>",
    "<input type='hidden' @>",
    "<input hidden @>",
    "<input style='opacity: 0' @>",
    "<input style='position: absolute; left: -9999px' @>",
    "<div style='visibility: hidden'><input @></div>",
    "<details><input @></details>",
    "<fieldset disabled><input @></fieldset>",
    "<div data-avatar-off-limits><p><input @></p></div>",
  ].map((field, at) => field.replace("@", `aria-label="Field ${at}" value="private"`));
  const leaks = "<p id='who' data-avatar-off-limits>private</p><button aria-labelledby='who'></button>";
  await show(page, fields.join("") + leaks);

  expect(await wire.context("page controls")).not.toMatch(/private|Field/);
  for (const at of fields.keys()) {
    expect((await wire.run("page_fill", { label: `Field ${at}`, value: "x" }))?.ending, fields[at]).toBe("refused");
  }
  const values = await page.locator("#markup input").evaluateAll((all: HTMLInputElement[]) => all.map((i) => i.value));
  expect(new Set(values)).toEqual(new Set(["private"]));
});

test("a password that the user has revealed stays a password", async ({ page, wire }) => {
  await show(page, "<label>Your password <input value='private'></label>");
  expect(await wire.context("page controls")).not.toContain("private");
});

test("a value that the field cannot hold is refused, and the old one stays", async ({ page, wire }) => {
  await show(page, "<input aria-label='Day' type='date' value='2031-03-06'><input aria-label='Code' maxlength='2'>");
  for (const [label, value] of Object.entries({ Day: "Thursday", Code: "abc", Size: "Huge" })) {
    expect((await wire.run("page_fill", { label, value }))?.ending, label).toBe("refused");
  }
  await expect(page.getByLabel("Day")).toHaveValue("2031-03-06");
});

test("links to other sites, scripts and downloads are out of reach", async ({ page, wire, origin }) => {
  const elsewhere = (await origin("fixture")).replace("127.0.0.1", "localhost");
  const links = [`href='${elsewhere}'`, "href='javascript:void 0'", "href='/file' download", "href='/garden'"];
  await show(page, links.map((link, at) => `<a ${link}>Link ${at}</a>`).join(" "));
  expect((await wire.context("page controls"))?.match(/Link \d/g)).toEqual(["Link 3"]);
  await wire.run("page_click", { label: "Link 3" });
  await expect(page.getByRole("heading", { name: "garden" })).toBeVisible();
});

test("controls that share a label are told apart, and a long page is cut to fit", async ({ page, wire }) => {
  await show(page, "<button onclick='this.id = `hit`'>Open</button>".repeat(400));
  expect(await wire.context("page controls")).toMatch(/Open \(2\).*do not fit here\)$/s);
  await wire.run("page_click", { label: "Open (2)" });
  await expect(page.locator("#markup button").nth(1)).toHaveId("hit");
});

test("a click cannot speak or give details for the user", async ({ page, wire }) => {
  await wire.run("page_click", { label: "Quick yes" });
  await wire.run("page_click", { label: "Start the order" });
  await wire.flush();
  expect(JSON.stringify(await wire.all())).not.toMatch(/"text":"yes"|"input":\{/);
  expect(await new Fixture(page).errors()).toHaveLength(2);
});

test("in a review, neither the app's Confirm nor ours can be clicked", async ({ page, wire }) => {
  const awaiting = { kind: "confirm" };
  await wire.give({ flow: { actionId: "a", revision: 1, name: "place_order", stage: "review", awaiting } });
  await new Fixture(page).settles();
  expect(await wire.context("page controls")).not.toMatch(/Confirm|Message/);
  for (const label of ["Agree", "Confirm", "More"]) {
    expect((await wire.run("page_click", { label }))?.ending, label).not.toBe("done");
  }
  expect(JSON.stringify(await wire.all())).not.toContain('"confirm"');
  await expect(page.locator("output")).toHaveText("/s/false/0");
});
