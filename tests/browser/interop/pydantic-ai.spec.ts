import type { Fixture } from "../support/fixture.ts";
import type { ModelTurn, ScriptedModel } from "../support/model.ts";
import { confirm, expect, say } from "../support/test.ts";
import { testOn } from "./agent.ts";
import { goesOn, results, scenarios } from "./scenarios.ts";

// `scripts/suites/interop` sets VENVS.
const test = testOn({
  folder: "pydantic-ai",
  command: [`${process.env.VENVS}/pydantic-ai/bin/python`, "agent.py"],
  route: "/",
});

test.describe("Pydantic AI", () => scenarios(test));

test.describe("the agent's own tool", () => {
  const SENT = "The brochure is on its way to ada@example.com.";

  async function propose(app: Fixture, model: ScriptedModel, beside: ModelTurn["calls"] = []): Promise<void> {
    model.will({ calls: [["send_brochure", { email: "ada@example.com" }], ...beside] });
    await say(app.page, "Send the brochure to ada@example.com");
    expect(await app.reaches("review")).toMatchObject({ name: "send_brochure", args: { email: "ada@example.com" } });
  }

  test("is reviewed, and runs once on Confirm", async ({ page, app, model }) => {
    await propose(app, model);
    model.will({ text: "Sent." });
    await confirm(page);
    expect((await app.reaches("done"))?.outcome?.ok).toBe(true);
    await goesOn(app, model);
    expect(await app.lines()).toContain("Send brochure. Email: ada@example.com. Shall I go ahead?");
    expect(results(model)).toEqual([SENT]);
  });

  test("does not run on a no", async ({ page, app, model }) => {
    await propose(app, model);
    model.will({ text: "As you wish." });
    await say(page, "no");
    await expect.poll(app.lines).toContain("As you wish.");
    await goesOn(app, model);
    expect(results(model)).toEqual([expect.stringContaining("denied")]);
  });

  test("is declined when the user talks of something else", async ({ app, model }) => {
    await propose(app, model);
    await goesOn(app, model);
    expect(results(model)).toEqual([expect.stringContaining("denied")]);
  });

  test("can be approved beside a lookup of the page's", async ({ page, app, model }) => {
    await propose(app, model, [["find_price", {}]]);
    model.will({ text: "Sent, and it is 12 euros." });
    await confirm(page);
    await expect.poll(app.lines).toContain("Sent, and it is 12 euros.");
    await goesOn(app, model);
    expect(results(model).toSorted()).toEqual([SENT, expect.stringContaining("12 euros")]);
  });
});
