import { DEMO, Fixture } from "../support/fixture.ts";
import { expect, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";

const room = (name: string): string[] => ["paint", "clean", "measure", "light"].map((verb) => `${verb}_${name}`);

test("a message sent in the tick of a navigation sees only the new page's actions", async ({ page, open }) => {
  await open("fixture", "/kitchen");
  const app = await new Fixture(page).ready();
  await page.evaluate(() => (window.app.navigate("/garden"), window.app.send("what can you do?")));
  await expect.poll(app.lastLine).toMatch(/paint garden/i);
  expect(await app.lastLine()).not.toMatch(/kitchen/i);
});

test("a route change between pages of five actions is one update, with no limit error", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open("fixture", "/kitchen?custom");
  const app = await new Fixture(page).ready();
  await wire.flush();
  await page.evaluate(() => (window.app.navigate("/garden"), window.app.send("now")));
  await expect.poll(async () => (await wire.sent("turn")).length).toBe(2);

  const sets = (await wire.sets()).map((set) => set.sort());
  expect(sets).toEqual(["kitchen", "garden"].map((name) => [...room(name), "save_notes"].sort()));
  expect(Object.keys((await wire.all()).at(-1) ?? {})).toEqual(["turn"]);
  expect(await app.errors()).toEqual([]);
});

test("a name that two routes declare belongs to the new one", async ({ page, open }) => {
  await open("fixture", "/kitchen");
  const app = await new Fixture(page).ready();
  await app.navigate("/garden");
  await page.getByRole("heading", { name: "garden" }).waitFor();
  await app.run("save_notes");
  await expect.poll(app.runs).toEqual(["save_notes in garden"]);
});

test("a name that both branches of a Show declare belongs to the one shown", async ({ page, open }) => {
  await open("fixture", "/optional");
  const app = await new Fixture(page).ready();
  await page.getByLabel("Member").check();
  await app.run("print_badge");
  await expect.poll(app.runs).toEqual(["member"]);
});

test("a closure's action follows its signals, and a registration can be ended", async ({ page, open }) => {
  await open("fixture", "/optional");
  const app = await new Fixture(page).ready();
  expect([await app.input("claim_reward"), await app.input("share_page")]).toEqual([false, true]);
  await page.getByLabel("Member").check();
  await page.getByRole("button", { name: "Stop sharing" }).click();
  await app.reaches("expired");
  expect([await app.input("claim_reward"), await app.input("share_page")]).toEqual([true, false]);
});

test("a refused definition is an error, and the session goes on", async ({ page, open }) => {
  await open("fixture", "/optional");
  const app = await new Fixture(page).ready();
  await page.getByRole("button", { name: "Declare badly" }).click();
  await expect.poll(app.errors).toEqual([expect.stringMatching(/^INVALID_INPUT.*Not A Name/)]);
  await app.run("share_page");
  await expect.poll(app.runs).toEqual(["share"]);
});

test("a narrator refuses actions and still speaks", async ({ page, open }) => {
  await open("fixture", "/orders/1?narrate");
  const app = await new Fixture(page).ready();
  await page.evaluate(() => window.app.say("Welcome."));
  await expect.poll(app.lines).toEqual(["Welcome."]);
  expect(await app.errors()).toEqual([expect.stringMatching(/^INVALID_MODE/)]);
});

test("an avatar without the grant is told of no action, and the console says so once", async ({ page, open, logs }) => {
  const wire = await Wire.install(page, {});
  await open("fixture", "/kitchen?custom");
  const app = await new Fixture(page).ready();
  await wire.flush();
  await app.navigate("/garden");
  await wire.flush();
  expect((await wire.sets()).flat()).toEqual([]);
  expect(logs.filter((line) => line.includes("not granted"))).toHaveLength(1);
});

test("a review expires when its page shows another order", async ({ page, open }) => {
  await open("fixture", "/orders/1");
  const app = await new Fixture(page).ready();
  expect(await app.ask("cancel this order")).toContain("order 1");
  await page.evaluate(() => (window.app.navigate("/orders/2"), window.app.send("yes")));
  await app.reaches("expired");
  expect(await app.runs()).toEqual([]);
});

test("a Confirm pressed in the tick of a navigation does not reach the next order", async ({ page, open }) => {
  await open("fixture", "/orders/1");
  const app = await new Fixture(page).ready();
  await app.ask("cancel this order");
  await app.settles();
  await page.evaluate(() => (window.app.navigate("/orders/2"), window.app.confirm()));
  await app.reaches("expired");
  expect(await app.runs()).toEqual([]);
});

for (const [stage, args] of Object.entries({ collecting: { name: "Ada" }, review: DEMO })) {
  test(`leaving the page in ${stage} runs nothing, and the next message works`, async ({ page, open }) => {
    await open("fixture", "/booking");
    const app = await new Fixture(page).ready();
    await app.input("book_demo", args);
    await app.reaches(stage);
    await app.navigate("/garden");
    await app.reaches("expired");
    await app.ask("yes");
    expect(await app.ask("paint the garden")).toContain("go ahead");
    expect(await app.runs()).toEqual([]);
  });
}
