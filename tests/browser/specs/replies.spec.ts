// A model's replies: their Markdown, and stopping, retrying and copying them.

import type { Locator, Page } from "@playwright/test";

import { startAgent, type PlayedAgent } from "../support/agent.ts";
import { button, expectAccessible, listen, messageBox, tabTo } from "../support/cards.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { test as base, expect, say } from "../support/test.ts";

const test = base.extend<{ agent: PlayedAgent }>({
  agent: async ({ page, open }, use) => {
    const agent = await startAgent();
    await open("fixture", `/booking?ag_ui=${agent.url}`);
    await new Fixture(page).ready();
    await use(agent);
    agent.close();
  },
});

const reply = (page: Page): Locator => page.getByRole("log").locator("[data-kind=model]").last();
const draft = (page: Page): Locator => page.locator("[data-draft]");
const panelIsAccessible = (page: Page): Promise<void> => expectAccessible(page, ".ava-avatar");

test("Markdown is drawn while it streams, and whole when it ends", async ({ page, agent }) => {
  await say(page, "What does it cost?");
  const run = (await agent.next()).write("Two **plans**, see [the list](/prices) or [a review](https://example.com/r):\n\n- `basic`\n");
  await expect(draft(page).locator("strong")).toHaveText("plans");
  await panelIsAccessible(page);
  run.write("- *pro*\n\n| Plan | Price |\n| --- | --- |\n| Pro | 9 |\n\n```\nlet x = 1;\n```").finish();

  await expect(reply(page).getByRole("listitem")).toHaveText(["basic", "pro"]);
  await expect(reply(page).getByRole("columnheader")).toHaveText(["Plan", "Price"]);
  await expect(reply(page).locator("pre")).toHaveText("let x = 1;");
  await expect(reply(page).getByRole("link")).toHaveText(["the list", "a review (example.com)"]);
  await expect(reply(page).getByRole("link").last()).toHaveAttribute("rel", "noopener noreferrer");
  await panelIsAccessible(page);
});

const HOSTILE = [
  "<img src=x onerror=alert(1)> <script>alert(2)</script> ![x](https://example.com/pixel.png)",
  "[a](javascript:alert(3)) [b]( JaVa&#x53;cript:alert(4)) [c](data:text/html,x) <vbscript:x> [d][r]",
  "[bank](//example.com) [bank](/\\example.com) [https://bank.test\u202e](https://bank.test@example.com/)",
  '[e](x "y\\" onclick=\\"alert(5)") <div class="ava-card" data-card="outcome">Booked</div>',
  "[r]: blob:https://example.com/1",
].join("\n\n");

test("hostile Markdown is harmless at every split of its stream", async ({ page, agent }) => {
  const strangers: string[] = [];
  page.on("dialog", (dialog) => void strangers.push(dialog.message()));
  await page.route(/example\.com|bank\.test/, (route) => (strangers.push(route.request().url()), route.abort()));
  const watch = await page.evaluateHandle(() => {
    const seen = { states: 0, faults: new Set<string>() };
    const tags = new Set("A BDI BLOCKQUOTE CODE EM LI OL P PRE S STRONG TABLE TBODY TD TH THEAD TR UL".split(" "));
    const attributes = new Set("href target rel dir scope start tabindex".split(" "));
    new MutationObserver(() => {
      seen.states++;
      for (const element of document.querySelectorAll(".ava-markdown *")) {
        const names = element.getAttributeNames().filter((name) => !(name === "class" && element.className === "ava-host"));
        const link = element instanceof HTMLAnchorElement ? element : null;
        const hidesHost = link && link.origin !== location.origin && !link.textContent.endsWith(`(${link.host})`);
        const isOdd = !tags.has(element.tagName) || names.some((name) => !attributes.has(name));
        if (isOdd || hidesHost || (link && !/^https?:$/.test(link.protocol))) seen.faults.add(element.outerHTML);
      }
    }).observe(document.body, { childList: true, subtree: true, attributes: true, characterData: true });
    return seen;
  });

  await say(page, "Hello");
  const run = await agent.next();
  for (const [at, character] of [...HOSTILE].entries()) {
    run.write(character);
    await page.waitForFunction((length) => window.app.draft().length > length, at, { polling: 1 });
  }
  run.finish();
  await expect(reply(page)).toContainText("<script>alert(2)</script>");
  expect(await watch.evaluate(({ faults }) => [...faults])).toEqual([]);
  expect(await watch.evaluate(({ states }) => states)).toBeGreaterThan(HOSTILE.length / 2);
  expect(strangers).toEqual([]);
});

test("a model's claim does not look or sound like an outcome", async ({ page, agent }) => {
  await say(page, "Book it");
  (await agent.next()).write("Booked.").finish();
  await expect(reply(page)).toContainText("Booked.");
  await new Fixture(page).run("book_demo", DEMO);
  const outcome = page.locator("[data-kind=done]");
  await expect(outcome.getByRole("img", { name: "Done" })).toHaveCount(1);
  await expect(reply(page).getByRole("img")).toHaveCount(0);
  const outline = (line: Locator): Promise<string> => line.locator(".ava-bubble").evaluate((it) => getComputedStyle(it).borderColor);
  expect(await outline(outcome)).not.toBe(await outline(reply(page)));
});

test("a reply is stopped by keyboard, keeps its words, and its request ends", async ({ page, agent }) => {
  await say(page, "Tell me everything");
  const run = (await agent.next()).write("It all began");
  await expect(draft(page)).toContainText("It all began");
  await tabTo(page, button(page, "Stop the reply"));
  await page.keyboard.press("Enter");
  await expect(reply(page)).toContainText("It all began");
  await expect.poll(() => run.isClosed).toBe(true);
  await expect(button(page, "Stop the reply")).toHaveCount(0);
  await expect(messageBox(page)).toBeFocused();
});

test("a failed reply is tried again by keyboard", async ({ page, agent }) => {
  await say(page, "Hello");
  (await agent.next()).emit({ type: "RUN_ERROR", message: "overloaded" }).response.end();
  await expect(button(page, "Try again")).toBeVisible();
  await panelIsAccessible(page);
  await tabTo(page, button(page, "Try again"), "Shift+Tab");
  await page.keyboard.press("Enter");
  (await agent.next()).write("Hi.").finish();
  await expect(reply(page)).toContainText("Hi.");
  await expect(page.locator("[data-speaker=user]")).toHaveCount(1);
  await expect(button(page, "Try again")).toHaveCount(0);
});

test("a reply is copied by keyboard", async ({ page, context, agent }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await say(page, "Hello");
  (await agent.next()).write("**Hi** there.").finish();
  await expect(reply(page)).toBeVisible();
  const heard = await listen(page);
  await tabTo(page, button(page, "Copy the reply"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect.poll(heard).toEqual(["Copied."]);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("**Hi** there.");
});
