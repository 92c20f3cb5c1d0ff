// What must hold with any agent.

import { DEMO, type Fixture } from "../support/fixture.ts";
import type { ChatRequest, ScriptedModel } from "../support/model.ts";
import { agree, confirm, expect, say } from "../support/test.ts";
import type { AgentTest } from "./agent.ts";

const REQUEST = "Book a demo on March 6, 2031 at 2pm for Ada Lovelace, ada@example.com";
const BOOKED = `${DEMO.slot} ${DEMO.name} ${DEMO.email}`;

/** The tool results that the model was last shown. */
export function results(model: ScriptedModel): string[] {
  const messages: ChatRequest["messages"] = model.requests.at(-1)?.messages ?? [];
  return messages.filter(({ role }) => role === "tool").map(({ content }) => content ?? "");
}

/** Shows that the agent still takes the thread, and that nothing went wrong on the way. */
export async function goesOn(app: Fixture, model: ScriptedModel): Promise<void> {
  model.will({ text: "We are in Leeds." });
  await say(app.page, "Where is your office?");
  await expect.poll(app.lines).toContain("We are in Leeds.");
  expect(await app.errors()).toEqual([]);
}

export async function review(app: Fixture, model: ScriptedModel): Promise<void> {
  model.will({ calls: [["book_demo", DEMO]] });
  await say(app.page, REQUEST);
  await expect.poll(app.lastLine).toContain("Shall I go ahead?");
  await app.settles();
}

export function scenarios(test: AgentTest): void {
  test("a booking is collected, read back and run on Confirm", async ({ page, app, model }) => {
    model.will({ text: "Gladly.", calls: [["book_demo", { slot: DEMO.slot }]] });
    await say(page, "Book a demo on March 6, 2031 at 2pm");
    await app.reaches("collecting");
    model.will({ calls: [["book_demo", { name: DEMO.name, email: DEMO.email }]] });
    await say(page, "It is for Ada Lovelace, and her address is ada@example.com");
    expect((await app.reaches("review"))?.args).toEqual(DEMO);
    expect(await app.runs()).toEqual([]);
    await confirm(page);
    await expect.poll(app.lastLine).toBe("Booked for ada@example.com.");

    await goesOn(app, model);
    expect(await app.runs()).toEqual([BOOKED]);
    expect(results(model)).toEqual([expect.stringContaining("missing"), expect.stringContaining("awaiting_yes")]);
    expect(JSON.stringify(model.requests.at(-1))).toContain("Booked for ada@example.com.");
  });

  test("a correction during review is read back, and only it runs", async ({ page, app, model }) => {
    await review(app, model);
    model.will({ calls: [["book_demo", { slot: "2031-03-06T15:00:00" }]] });
    await say(page, "Make it 3pm");
    await expect.poll(app.lastLine).toMatch(/3:00.PM.*Shall I go ahead/);
    expect(await app.runs()).toEqual([]);
    await agree(page);
    await expect.poll(app.runs).toEqual([BOOKED.replace("T14", "T15")]);
    await goesOn(app, model);
  });

  test("a failed handler is told as a failure, whatever the model says", async ({ page, app, model }) => {
    await page.evaluate(() => (window.answers = { run: () => "the calendar is full" }));
    await review(app, model);
    model.will({ text: "Booked!", calls: [["confirm_action", {}]] });
    await agree(page, "Yes. Will there be a recording?");
    await expect.poll(app.lastLine).toBe("That didn't work: the calendar is full.");

    await goesOn(app, model);
    expect(await app.lines()).not.toContain("Booked!");
    expect(await app.runs()).toEqual([BOOKED]);
    expect(results(model).at(-1)).toMatch(/the calendar is full.*failed/);
  });

  test("a lookup runs at once, and the model tells its result", async ({ page, app, model }) => {
    model.will({ calls: [["find_price", {}]] }, { text: "It is 12 euros a month." });
    await say(page, "What does it cost?");
    await expect.poll(app.lastLine).toBe("It is 12 euros a month.");
    expect(await app.runs()).toEqual(["price"]);
    expect(results(model)).toEqual([expect.stringContaining("A plan costs 12 euros.")]);
    await goesOn(app, model);
  });

  test("nothing runs when the model confirms by itself", async ({ page, app, model }) => {
    const agreement: [string, object] = ["confirm_action", {}];
    model.will({ calls: [["book_demo", DEMO], agreement] });
    await say(page, REQUEST);
    await expect.poll(app.lastLine).toContain("Shall I go ahead?");
    await app.settles();
    model.will({ calls: [agreement] });
    await say(page, "How long does a demo take?");
    await expect.poll(app.lastLine).toContain("shall I go ahead?");

    await goesOn(app, model);
    expect(await app.runs()).toEqual([]);
    expect((await app.flow())?.stage).toBe("review");
    expect(results(model).filter((result) => result.includes("the user has not agreed"))).toHaveLength(2);
  });

  test("the model sees the instructions, the live context and this page's tools", async ({ app, model }) => {
    await app.navigate("/checkout");
    await app.page.getByLabel("Note").fill("leave it at the door");
    await goesOn(app, model);
    const { messages = [], tools = [] } = model.requests.at(-1) ?? {};
    expect(JSON.stringify(messages)).toMatch(/You work at the front desk.*leave it at the door/);
    expect(tools.map((tool) => tool.function.name)).toContain("pay_bill");
    expect(tools.map((tool) => tool.function.name)).not.toContain("book_demo");
  });

  test("a turn over an unfinished answer is answered", async ({ page, app, model }) => {
    model.will(() => new Promise(() => {}));
    await say(page, "Tell me everything");
    await expect.poll(() => model.requests.length).toBe(1);
    await goesOn(app, model);
  });

  test("arguments that do not fit are never reviewed", async ({ page, app, model }) => {
    model.will({ calls: [["book_demo", { ...DEMO, slot: 30 }]] });
    await say(page, "Book a demo on the thirtieth of February for Ada Lovelace, ada@example.com");
    await expect.poll(async () => (await app.lines()).length).toBeGreaterThan(1);
    await goesOn(app, model);
    expect((await app.flow())?.stage).not.toBe("review");
    expect(results(model)).toHaveLength(1);
  });
}
