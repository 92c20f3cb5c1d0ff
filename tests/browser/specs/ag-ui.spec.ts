// The AG-UI backend's requests and streams. `interop` runs it against real agents.

import { startAgent, type PlayedAgent, type Run } from "../support/agent.ts";
import { DEMO, Fixture } from "../support/fixture.ts";
import { test as base, expect } from "../support/test.ts";

const test = base.extend<{ agent: PlayedAgent; start: (query?: string) => Promise<Fixture> }>({
  agent: async ({}, use) => {
    const agent = await startAgent();
    await use(agent);
    agent.close();
  },
  start: async ({ page, open, agent }, use) => {
    await use(async (query = "") => {
      await open("fixture", `/booking?ag_ui=${agent.url}${query}`);
      return new Fixture(page).ready();
    });
  },
});

async function greet(app: Fixture, agent: PlayedAgent): Promise<Run> {
  await app.send("Hello");
  const run = await agent.next();
  run.write("Hi.").finish();
  await expect.poll(app.lastLine).toBe("Hi.");
  return run;
}

test("text shows as it streams, and as text", async ({ page, start, agent }) => {
  const app = await start();
  await app.send("Hello");
  const run = (await agent.next()).write("<b>Good</b> ");
  await expect(page.locator(".ava-avatar").getByText("<b>Good</b>")).toBeVisible();
  run.write("morning.").finish();
  await expect.poll(app.lines).toEqual(["Hello", "<b>Good</b> morning."]);
});

test("each run asks for its own headers, on the app's thread", async ({ page, start, agent }) => {
  const app = await start("&thread=ada-1");
  await page.evaluate(() => {
    let tokens = 0;
    // As read from a file, with its line's end.
    window.answers = { token: () => Promise.resolve(`token-${++tokens}\n`) };
  });
  const runs = [await greet(app, agent), await greet(app, agent)];
  expect(runs.map((run) => run.headers.authorization)).toEqual(["Bearer token-1", "Bearer token-2"]);
  expect(runs.map((run) => run.input.threadId)).toEqual(["ada-1", "ada-1"]);
});

test("a token that fails or is no header sends nothing and is not logged", async ({ page, start, agent, logs }) => {
  const app = await start();
  await page.evaluate(() => (window.answers = { token: () => Promise.reject(new Error("secret")) }));
  await app.ask("Hello");
  await page.evaluate(() => (window.answers = { token: () => "secret\r\nX-Admin: 1" }));
  await app.ask("Hello");
  expect(await app.errors()).toEqual([expect.stringContaining("failed"), expect.stringContaining("does not allow")]);
  expect(agent.runs).toEqual([]);
  expect(logs.join()).not.toContain("secret");
});

test("a new turn aborts the run under way, whose call is not taken", async ({ start, agent }) => {
  const app = await start("&ungrounded");
  await app.send("Book a demo");
  const first = (await agent.next()).call("book_demo", DEMO);
  await greet(app, agent);
  await expect.poll(() => first.isClosed).toBe(true);
  expect([await app.flow(), await app.errors()]).toEqual([null, []]);
});

test("a reset aborts the run, and the next starts with a new thread and no history", async ({ page, start, agent }) => {
  const app = await start();
  await app.send("My name is Ada");
  const first = await agent.next();
  await page.evaluate(() => window.app.reset());
  await expect.poll(() => first.isClosed).toBe(true);
  const { input } = await greet(app, agent);
  expect(input.messages.map(({ content }) => content)).toEqual(["Hello"]);
  expect(input.threadId).not.toBe(first.input.threadId);
});

test("unmounting the provider aborts the run", async ({ page, start, agent }) => {
  const app = await start();
  await app.send("Hello");
  const run = (await agent.next()).write("Good ");
  await page.evaluate(() => window.app.unmountAll());
  await expect.poll(() => run.isClosed).toBe(true);
});

test("a stream that stays open after its run is closed for it", async ({ start, agent }) => {
  const app = await start();
  await app.send("Hello");
  const run = (await agent.next()).write("Hi.").emit({ type: "RUN_FINISHED" });
  await expect.poll(app.lastLine).toBe("Hi.");
  await expect.poll(() => run.isClosed).toBe(true);
});

const FAULTS: Record<string, (run: Run) => unknown> = {
  "HTTP 401": (run) => run.response.writeHead(401).end("no"),
  "reported RUN_ERROR": (run) => run.call("book_demo", DEMO).emit({ type: "RUN_ERROR", message: "Ada" }),
  "ended before its run did": (run) => run.call("book_demo", DEMO).response.socket?.end(),
  "no AG-UI events": (run) => run.response.end("<!doctype html>"),
  "cannot be reached": (run) => run.response.setHeader("access-control-allow-origin", "null").end(),
};

for (const [reason, fail] of Object.entries(FAULTS)) {
  test(`a run that fails with "${reason}" ends in a message and a working next turn`, async ({ start, agent }) => {
    const app = await start("&ungrounded");
    await app.send("Book a demo");
    fail(await agent.next());
    await expect.poll(app.lastLine).toContain("I can't reach the assistant");
    await greet(app, agent);
    expect([await app.flow(), await app.errors()]).toEqual([null, [expect.stringContaining(reason)]]);
  });
}

test("an agent that falls silent is given up on", async ({ page, start, agent }) => {
  await page.clock.install();
  const app = await start();
  await app.send("Hello");
  const run = await agent.next();
  await page.clock.fastForward("02:01");
  await expect.poll(app.errors).toEqual([expect.stringContaining("`timeout`")]);
  await expect.poll(() => run.isClosed).toBe(true);
  await greet(app, agent);
});

for (const [query, stage] of [["", "collecting"], ["&ungrounded", "review"]] as const) {
  test(`details that the user never gave reach ${stage} with grounding ${query ? "off" : "on"}`, async ({ start, agent }) => {
    const app = await start(query);
    await app.send("Book my usual demo");
    (await agent.next()).call("book_demo", DEMO).finish();
    await expect.poll(async () => (await app.lines()).length).toBe(2);
    expect(await app.flow()).toMatchObject({ stage, args: query ? DEMO : {} });
  });
}
