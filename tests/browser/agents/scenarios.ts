// Four conversations that are played with each real agent, and again with what was recorded of it.

import path from "node:path";

import { DEMO, type Fixture } from "../support/fixture.ts";
import type { ModelTurn } from "../support/model.ts";
import { confirm, expect, say } from "../support/test.ts";

export const AGENTS = ["langgraph", "mastra", "adk"] as const;
export const SENT = "The brochure is on its way to ada@example.com.";

/** One run: what the page sent that matters to an agent, and the events that came back. */
export interface Recorded {
  input: { messages: unknown; resume?: unknown };
  events: object[];
}

export const recordingOf = (agent: string, scenario: string): string =>
  path.join(import.meta.dirname, "recordings", `${agent}-${scenario}.jsonl`);

/** A conversation's id is random, and starts the id of each message that the page has made. */
export const conversationOf = (input: string): string => /[0-9a-f]{32}(?=-message-)/.exec(input)?.[0] ?? "";

type Will = (...turns: ModelTurn[]) => void;

async function goesOn(app: Fixture, will: Will): Promise<void> {
  will({ text: "We are in Leeds." });
  await say(app.page, "Where is your office?");
  await expect.poll(app.lastLine).toBe("We are in Leeds.");
  expect(await app.errors()).toEqual([]);
}

async function proposeBrochure(app: Fixture, will: Will): Promise<void> {
  will({ calls: [["send_brochure", { email: DEMO.email }]] });
  await say(app.page, `Send the brochure to ${DEMO.email}`);
  await expect.poll(app.lastLine).toBe("Send brochure. Email: ada@example.com. Shall I go ahead?");
}

export const scenarios: Record<string, (app: Fixture, will: Will) => Promise<void>> = {
  async booking(app, will) {
    will({ text: "Gladly.", calls: [["book_demo", { slot: DEMO.slot }]] });
    await say(app.page, "Book a demo on March 6, 2031 at 2pm");
    await expect.poll(app.lastLine).toContain("name");
    will({ calls: [["book_demo", { name: DEMO.name, email: DEMO.email }]] });
    await say(app.page, "It is for Ada Lovelace, and her address is ada@example.com");
    await confirm(app.page);
    await expect.poll(app.lastLine).toBe("Booked for ada@example.com.");
    await goesOn(app, will);
    expect(await app.runs()).toEqual([`${DEMO.slot} ${DEMO.name} ${DEMO.email}`]);
  },

  async lookup(app, will) {
    will({ calls: [["find_price", {}]] }, { text: "It is 12 euros a month." });
    await say(app.page, "What does it cost?");
    await expect.poll(app.lastLine).toBe("It is 12 euros a month.");
    await goesOn(app, will);
    expect(await app.runs()).toEqual(["price"]);
  },

  async approval(app, will) {
    await proposeBrochure(app, will);
    will({ text: "Sent." });
    await confirm(app.page);
    expect((await app.reaches("done"))?.outcome?.ok).toBe(true);
    await expect.poll(app.lines).toContain("Sent.");
    await goesOn(app, will);
  },

  async refusal(app, will) {
    await proposeBrochure(app, will);
    will({ text: "As you wish." });
    // A no that comes before the review can have been read goes to the agent as a message too.
    await expect(app.page.getByRole("button", { name: "Confirm", exact: true })).toBeEnabled();
    await say(app.page, "no");
    await expect.poll(app.lines).toContain("As you wish.");
    await goesOn(app, will);
  },
};
