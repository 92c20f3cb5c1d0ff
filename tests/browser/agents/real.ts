// Plays the scenarios with one real agent, and checks what its model was shown at the end of each.

import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";

import { testOn, type Agent } from "../interop/agent.ts";
import { expect } from "../support/test.ts";
import { SENT, conversationOf, recordingOf, scenarios, type Recorded } from "./scenarios.ts";

/** How often the model must have been shown each text. */
const SHOWN: Record<string, Record<string, number>> = {
  booking: { "Gladly.": 1, "her address is": 1, "An action has ended": 1 },
  lookup: { "What does it cost?": 1, "A plan costs 12 euros.": 1, "It is 12 euros a month.": 1 },
  approval: { "Send the brochure to": 1, [SENT]: 1 },
  refusal: { "Send the brochure to": 1, [SENT]: 0 },
};

/** Without LangGraph's copies of its own inner events and state, which are most of the bytes and are never read. */
function eventsOf(stream: string): object[] {
  const events = [...stream.matchAll(/^data: ?(.*)$/gm)].map(([, data = ""]) => JSON.parse(data) as { type: string });
  const kept = events.filter(({ type }) => !/^(RAW|STATE_|STEP_)/.test(type));
  return kept.map((event) => (event.type === "CUSTOM" ? event : { ...event, rawEvent: undefined }));
}

export function playAll(agent: Agent): void {
  const test = testOn(agent);
  for (const [name, play] of Object.entries(scenarios)) {
    test(`${agent.folder}: ${name}`, async ({ page, app, model, started }) => {
      const runs: string[] = [];
      await page.route(started.url, async (route) => {
        const [response, input] = [await route.fetch(), route.request().postData() ?? ""];
        const { messages, resume } = JSON.parse(input) as Recorded["input"];
        const run: Recorded = { input: { messages, resume }, events: eventsOf(await response.text()) };
        runs.push(JSON.stringify(run).replaceAll(conversationOf(input), "CONVERSATION"));
        await route.fulfill({ response });
      });
      try {
        await play(app, model.will);
      } finally {
        if (process.env.RECORD) {
          await mkdir(path.dirname(recordingOf(agent.folder, name)), { recursive: true });
          await writeFile(recordingOf(agent.folder, name), `${runs.join("\n")}\n`);
        }
      }
      const shown = JSON.stringify(model.requests.at(-1)?.messages);
      const expected = { ...SHOWN[name], "You work at the front desk.": 1, "Where is your office?": 1 };
      const counts = Object.keys(expected).map((text) => [text, shown.split(text).length - 1]);
      expect(Object.fromEntries(counts), shown).toEqual(expected);
      expect(model.requests).toHaveLength(runs.length);
    });
  }
}
