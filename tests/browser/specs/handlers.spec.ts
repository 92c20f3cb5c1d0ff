import { DEMO, Fixture } from "../support/fixture.ts";
import { expect, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

test("a handler reads the signal as it is at Confirm, and has its context after an await", async ({ page, open }) => {
  await open("fixture", "/checkout");
  const app = await new Fixture(page).ready();
  await app.input("pay_bill");
  await app.settles();
  await page.getByLabel("Note").fill("second");
  await app.confirm();
  await expect.poll(app.runs).toEqual(["second EUR"]);
});

test("a handler that navigates away from its own component still succeeds", async ({ page, open }) => {
  await open("fixture", "/leaving");
  const app = await new Fixture(page).ready();
  await app.holdRuns();
  await app.run("close_account");
  await page.getByRole("heading", { name: "garden" }).waitFor();
  await app.finishRun();
  expect((await app.reaches("done"))?.outcome).toMatchObject({ ok: true, message: "The account is closed." });
});

test("two Confirms in one tick are one run", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await app.input("book_demo", DEMO);
  await app.settles();
  expect(await page.evaluate(() => [window.app.confirm(), window.app.confirm()])).toEqual([true, false]);
  await app.reaches("done");
  expect(await app.runs()).toHaveLength(1);
});

test("a handler's signal aborts at 12 seconds, and the outcome is uncertain", async ({ page, open }) => {
  await page.clock.install();
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await page.evaluate(() => {
    window.answers = {
      run: ([, signal]) => new Promise(() => (signal.onabort = () => window.seen?.runs?.push("aborted"))),
    };
  });
  await app.run("book_demo", DEMO);
  await app.reaches("running");
  await page.clock.fastForward(12_000);
  expect((await app.reaches("done"))?.outcome).toMatchObject({ ok: false, uncertain: true });
  expect((await app.runs()).at(-1)).toBe("aborted");
});

test("a check that never answers lets its value through", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await page.evaluate(() => void (window.answers = { check: () => new Promise(() => undefined) }));
  await app.input("book_demo", DEMO);
  expect((await app.reaches("review"))?.args).toEqual(DEMO);
});

test("a review expires while the computer sleeps", async ({ page, open }) => {
  await page.clock.install();
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await app.input("book_demo", DEMO);
  await app.settles();
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await app.confirm();
  await app.reaches("expired");
  expect(await app.runs()).toEqual([]);
});

test("a method that does not fit returns false and says why", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  const taken = [await app.confirm(), await app.cancel(), await app.input("book_demo", { email: "nobody" })];
  expect(taken).toEqual([false, false, false]);
  expect(await app.errors()).toEqual(taken.map(() => expect.stringMatching(/^INVALID_INPUT/) as unknown));
});

test("a reset forgets the conversation and keeps the actions", async ({ page, open }) => {
  await open("fixture", "/booking");
  const app = await new Fixture(page).ready();
  await app.ask("book a demo, my name is Ada");
  await page.evaluate(() => window.app.reset());
  expect([await app.lines(), await app.flow()]).toEqual([[], null]);
  await app.ask("book a demo");
  expect((await app.flow())?.args).toEqual({});
});

test("what a handler changed is in the context before its result", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/checkout?custom");
  const app = await new Fixture(page).ready();
  expect(await wire.context("note")).toBe("first");
  await wire.run("clear_note");
  expect((await wire.all()).slice(-2)).toMatchObject([{ context: { entries: [{ text: "cleared" }] } }, { result: {} }]);
  await app.navigate("/garden");
  expect(await wire.context("note")).toBeUndefined();
});

test("a session cannot run what the page never showed in review", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/booking?custom");
  const app = await new Fixture(page).ready();
  await wire.flush();
  expect((await wire.run("book_demo", DEMO))?.ending).not.toBe("done");
  expect(await app.runs()).toEqual([]);
});

for (const debug of [false, true]) {
  test(`values reach the console ${debug ? "with" : "never without"} debug`, async ({ page, open, logs }) => {
    await open("fixture", debug ? "/booking?debug" : "/booking");
    const app = await new Fixture(page).ready();
    await app.input("book_demo", { ...DEMO, email: "Ada at home" });
    await app.run("book_demo", DEMO);
    await app.reaches("done");
    const withValues = logs.filter((line) => /Ada|ada@|2031/.test(line)).map((line) => line.split(" (")[0]);
    expect(withValues).toEqual(debug ? ["avatar-actions: invoke book_demo", "avatar-actions: result book_demo"] : []);
  });
}

test("a handler that panics has an uncertain outcome, and the next action works", async ({ page, open, logs }) => {
  await open("fixture", "/panicking");
  const app = await new Fixture(page).ready();
  await page.evaluate(() => void (window.answers = { run: () => new Promise((end) => setTimeout(end)) }));
  for (const name of ["fail_now", "fail_later"]) {
    await app.run(name);
    await expect.poll(app.flow).toMatchObject({ name, stage: "done", outcome: { ok: false, uncertain: true } });
  }
  await app.run("book_demo", DEMO);
  await expect.poll(app.flow).toMatchObject({ name: "book_demo", outcome: { ok: true } });
  expect(logs.splice(0).filter((line) => line.includes("the handler has a bug"))).toHaveLength(2);
});

test("a broken message is reported, and one from a later server is passed over", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/booking?custom");
  const app = await new Fixture(page).ready();
  await wire.flush();
  await wire.give({ later: {} });
  await wire.give({ thinking: { on: "Ada" } });
  expect(await app.errors()).toEqual([expect.stringMatching(/^INVALID_INPUT.*`thinking`.*column \d+$/)]);
});
