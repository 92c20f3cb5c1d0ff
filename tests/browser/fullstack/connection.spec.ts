import type { Page } from "@playwright/test";

import { confirm, expect, say } from "../support/test.ts";
import { card, hold, log, outcome, REQUEST, test, type Site } from "./site.ts";

interface Traffic {
  tokens: number;
  urls: string[];
  /** The messages sent on each connection. */
  sent: string[][];
}

function watch(page: Page): Traffic {
  const traffic: Traffic = { tokens: 0, urls: [], sent: [] };
  page.on("request", (request) => (traffic.tokens += Number(request.url().endsWith("/avatar-token"))));
  page.on("websocket", (socket) => {
    const sent: string[] = [];
    traffic.urls.push(socket.url());
    traffic.sent.push(sent);
    socket.on("framesent", ({ payload }) => sent.push(String(payload)));
  });
  return traffic;
}

async function cutAndReconnect(page: Page, site: Site): Promise<void> {
  const reconnection = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived"));
  site.cut();
  await reconnection;
  await expect(page.locator(".ava-connection")).toHaveAttribute("data-state", "ready");
}

test("it connects on first use, with a fresh token and the same actions each time", async ({ page, site }) => {
  const traffic = watch(page);
  await site.visit(page);
  expect(traffic).toMatchObject({ tokens: 0, urls: [] });
  await say(page, "what can you do?");
  await expect(log(page)).toContainText("Book a demo");
  await cutAndReconnect(page, site);

  const declarations = (): string[][] => traffic.sent.map((sent) => sent.filter((json) => json.startsWith('{"declare"')));
  await expect.poll(declarations).toEqual([[expect.stringContaining("book_demo")], declarations()[0]]);
  expect(traffic.tokens).toBe(2);
  expect(new Set(traffic.urls)).toEqual(new Set([`${site.url.replace("http", "ws")}/avatar/session`]));
});

test("a cut in each stage loses nothing and books once", async ({ page, site }) => {
  await site.visit(page);
  const bookings = await hold(page, "**/api/bookings");
  await say(page, "Book a demo for Ada Lovelace");
  await expect(card(page, "input")).toBeVisible();
  await cutAndReconnect(page, site);

  const checks = await hold(page, "**/api/slots/2041-*");
  await say(page, "March 7 2041 at 2pm");
  await expect.poll(checks.count).toBeGreaterThan(0);
  await cutAndReconnect(page, site);
  checks.release();

  await expect(log(page)).toContainText("email address");
  await say(page, "ada@example.com");
  await expect(card(page, "review")).toBeVisible();
  await cutAndReconnect(page, site);

  await confirm(page);
  await expect(outcome(page, "running")).toBeVisible();
  await cutAndReconnect(page, site);
  bookings.release();

  await expect(outcome(page, "done")).toContainText("Booked");
  await cutAndReconnect(page, site);
  await say(page, "thanks");
  await expect(log(page)).toContainText("welcome");
  expect([bookings.count(), await site.bookings()]).toEqual([1, 1]);
  await expect(log(page).getByText("Booked")).toHaveCount(1);
  expect(site.log).not.toMatch(/Ada|ada@|2041/);
});

test("a restart in mid-run books once, and the card shows the outcome", async ({ page, site }) => {
  await site.visit(page);
  const bookings = await hold(page, "**/api/bookings");
  await say(page, REQUEST);
  await confirm(page);
  await expect.poll(bookings.count).toBe(1);
  await site.kill();
  await site.start();
  bookings.release();

  await expect(outcome(page, "done")).toContainText("Booked");
  await say(page, REQUEST);
  await expect(log(page)).toContainText("that time is taken");
  expect([bookings.count(), await site.bookings()]).toEqual([1, 1]);
});

test("a booking whose answer dies with the server is uncertain, and the next read-back warns", async ({ page, site }) => {
  await site.visit(page);
  await page.route("**/api/bookings", async (route) => {
    await route.fetch();
    await site.kill();
    await route.abort();
    await site.start();
  });
  await say(page, REQUEST);
  await confirm(page);
  await expect(outcome(page, "uncertain")).toBeVisible();
  await say(page, REQUEST.replace("2pm", "3pm"));
  await expect(log(page)).toContainText("earlier attempt may have gone through");
  expect(await site.bookings()).toBe(1);
});

test("a restart in review expires it, and a yes runs nothing", async ({ page, site }) => {
  await site.visit(page);
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
  await site.kill();
  await say(page, "yes");
  await site.start();
  await expect(outcome(page, "expired")).toBeVisible();
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
  expect(await site.bookings()).toBe(0);
});

test("a reload in review runs nothing, and the next message works", async ({ page, site }) => {
  await site.visit(page);
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
  await site.visit(page);
  await say(page, "yes");
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
  expect(await site.bookings()).toBe(0);
});

test("a refused token is told to the user", async ({ page, site }) => {
  await page.route("**/api/avatar-token", (route) => route.fulfill({ body: "not a token" }));
  await site.visit(page);
  await say(page, "hello");
  await expect(log(page)).toContainText("can't connect");
  await expect(page.locator(".ava-connection")).toHaveText("Offline");
});

test("an error page is not taken for a token, and the next attempt connects", async ({ page, site }) => {
  await page.route("**/api/avatar-token", (route) => route.fulfill({ status: 503, body: "Back soon" }), { times: 1 });
  await site.visit(page);
  await say(page, REQUEST);
  await expect(card(page, "review")).toBeVisible();
});
