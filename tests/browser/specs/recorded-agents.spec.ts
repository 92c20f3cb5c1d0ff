// What `scripts/test agents` recorded of the real LangGraph, Mastra and ADK. The page must still send what they were sent.

import { readFile } from "node:fs/promises";

import { AGENTS, conversationOf, recordingOf, scenarios, type Recorded } from "../agents/scenarios.ts";
import { Fixture } from "../support/fixture.ts";
import { expect, test } from "../support/test.ts";

for (const agent of AGENTS) {
  for (const [name, play] of Object.entries(scenarios)) {
    test(`${agent}: ${name}`, async ({ page, open }) => {
      const runs = (await readFile(recordingOf(agent, name), "utf8")).trim().split("\n");
      await page.route((url) => url.pathname === "/agent", async (route) => {
        const sent = route.request().postData() ?? "";
        const { input, events } = JSON.parse(runs.shift()?.replaceAll("CONVERSATION", conversationOf(sent)) ?? "") as Recorded;
        const { messages, resume } = JSON.parse(sent) as Recorded["input"];
        expect.soft({ messages, resume }).toEqual(input);
        const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
        await route.fulfill({ contentType: "text/event-stream", body });
      });
      await open("fixture", "/booking?ag_ui=/agent");
      await play(await new Fixture(page).ready(), () => undefined);
      expect(runs).toEqual([]);
    });
  }
}
