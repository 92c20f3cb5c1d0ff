import type { Locator, Page } from "@playwright/test";

import { DEMO, Fixture } from "../support/fixture.ts";
import { Speech } from "../support/speech.ts";
import { expect, say, test } from "../support/test.ts";

const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const face = (page: Page): Locator => page.locator(".ava-face").first();

/** Turns the microphone on, and has the booking read back. */
async function reachReview(page: Page): Promise<Fixture> {
  const app = await new Fixture(page).ready();
  await button(page, "Microphone").click();
  await app.input("book_demo", DEMO);
  await app.reaches("review");
  return app;
}

for (const recognition of ["SpeechRecognition", "webkitSpeechRecognition"] as const) {
  test(`voice alone books a demo on the demo site, through ${recognition}`, async ({ page, open }) => {
    const speech = await Speech.install(page, { recognition });
    await open("booking");
    await button(page, "Microphone").click();
    await speech.say("I'd like to book a demo next Thursday at quarter past, no, half past two");
    await speech.say("it's Ada Lovelace");
    await speech.say("ada dot lovelace at example dot com");
    await expect.poll(async () => (await speech.spoken()).join(" ")).toMatch(/Thursday.*2:30.*go ahead\?/);
    await speech.say("yes please");
    await expect.poll(async () => (await speech.spoken()).join(" ")).toMatch(/Booked.*ada\.lovelace@example\.com/);
    expect(await speech.overlapped()).toBe(false);
  });
}

test("words in progress are a caption and never a turn", async ({ page, open }) => {
  const speech = await Speech.install(page);
  await open("fixture", "/booking");
  const app = await reachReview(page);
  await speech.say("yes", false);
  await expect(page.locator(".ava-caption")).toHaveText("yes");
  await expect(face(page)).toHaveAttribute("data-state", "listening");
  await speech.say("yes but make it 3pm");
  await expect.poll(async () => (await app.flow())?.args.slot).toBe("2031-03-06T15:00:00");
  expect(await app.runs()).toEqual([]);
});

test("our own words, heard during or just after speech, run nothing", async ({ page, open }) => {
  const speech = await Speech.install(page, { holds: true });
  await page.clock.install();
  await open("fixture", "/booking");
  const app = await reachReview(page);
  await expect(face(page)).toHaveAttribute("data-state", "speaking");
  await page.clock.pauseAt(Date.now() + 2000);
  await speech.deliverToAll("yes");
  await speech.finish();
  await speech.deliverToAll("yes");
  await page.clock.runFor(400);
  expect(await speech.isListening()).toBe(true);
  await speech.deliverToAll("go ahead");
  await page.clock.resume();
  await expect(page.getByRole("status").filter({ hasText: "I may have heard myself" })).toBeVisible();
  expect((await speech.spoken()).at(-1)).toContain("Please say that once more.");
  await speech.finish();
  await speech.say("say yes to confirm");
  await expect.poll(app.lastLine).toMatch(/^Back to.*go ahead\?/);
  expect((await app.lines()).filter((line) => /^(yes|go ahead)$/.test(line))).toEqual([]);
  expect([(await app.flow())?.stage, await app.runs()]).toEqual(["review", []]);
});

test("Stop, a typed message and Mute each end the speech", async ({ page, open }) => {
  const speech = await Speech.install(page, { holds: true });
  await open("fixture", "/booking");
  const app = await reachReview(page);
  await button(page, "Stop speaking").click();
  expect(await speech.isSpeaking()).toBe(false);
  await speech.say("make it 3pm");
  await expect.poll(speech.isSpeaking).toBe(true);

  await app.settles();
  await say(page, "no");
  await expect.poll(async () => (await speech.spoken()).at(-1)).toContain("won't do that");
  await button(page, "Mute").click();
  const before = await speech.spoken();
  await app.ask("what is the price of a plan?");
  expect([await speech.isSpeaking(), await speech.spoken()]).toEqual([false, before]);
});

test("an interrupted outcome does not make a second request run by itself", async ({ page, open }) => {
  const speech = await Speech.install(page, { holds: true });
  await open("fixture", "/booking");
  const app = await reachReview(page);
  await speech.finish();
  await speech.say("yes");
  await app.reaches("done");
  await button(page, "Stop speaking").click();
  await speech.say("book a demo on March 6 2031 at 2pm for Ada Lovelace, ada@example.com");
  await app.reaches("review");
  expect(await app.runs()).toHaveLength(1);
});

for (const [options, message] of [
  [{ recognition: "none" }, "can't take voice input"],
  [{ error: "not-allowed" }, "microphone is blocked"],
  [{ error: "network" }, "can't hear you"],
] as const) {
  test(`the panel says "${message}" once, and typing works`, async ({ page, open }) => {
    const speech = await Speech.install(page, options);
    await open("fixture", "/booking");
    await button(page, "Microphone").click();
    await button(page, "Microphone").click();
    await expect(page.getByText(message)).toHaveCount(1);
    await expect(button(page, "Microphone")).toHaveAttribute("aria-pressed", "false");
    await say(page, "what is the price of a plan?");
    await expect(page.getByRole("log")).toContainText("12 euros");
    expect(await speech.starts()).toBeLessThanOrEqual(2);
  });
}

test("a reset turns the microphone off", async ({ page, open }) => {
  const speech = await Speech.install(page);
  await open("fixture", "/booking");
  await button(page, "Microphone").click();
  await page.evaluate(() => window.app.reset());
  expect(await speech.isListening()).toBe(false);
});

test("a narrator speaks with the microphone off", async ({ page, open }) => {
  const speech = await Speech.install(page);
  await open("fixture", "/?narrate");
  await new Fixture(page).ready();
  await page.evaluate(() => window.app.say("Welcome."));
  await expect.poll(speech.spoken).toEqual(["Welcome."]);
});

test("an app's own services take the browser's place", async ({ page, open }) => {
  const speech = await Speech.install(page);
  await open("fixture", "/booking?own-speech");
  await button(page, "Microphone").click();
  await expect.poll(() => page.evaluate(() => window.seen?.speech)).toEqual(["en-US: A plan costs 12 euros."]);
  expect([await speech.starts(), await speech.spoken()]).toEqual([0, []]);
});

test("a hidden tab stops listening, so a yes said elsewhere runs nothing", async ({ page, open }) => {
  const speech = await Speech.install(page);
  await open("fixture", "/booking");
  const app = await reachReview(page);
  await expect.poll(() => speech.isListening()).toBe(true);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(button(page, "Microphone")).toHaveAttribute("aria-pressed", "false");
  await speech.deliverToAll("yes");
  expect([await speech.isListening(), await app.runs()]).toEqual([false, []]);
});

for (const [route, press] of [
  ["/booking", (page: Page) => button(page, "Microphone").click()],
  ["/?narrate", (page: Page) => page.getByRole("main").click()],
] as const) {
  test(`on iOS, a reply that comes after a press is heard at ${route}`, async ({ page, open }) => {
    const speech = await Speech.install(page, { isIos: true });
    await open("fixture", route);
    await new Fixture(page).ready();
    await press(page);
    await page.evaluate(() => window.app.say("Welcome."));
    await expect.poll(speech.spoken).toEqual(["Welcome."]);
  });
}
