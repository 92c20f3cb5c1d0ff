import { testOn } from "./agent.ts";
import { scenarios } from "./scenarios.ts";

const test = testOn({
  folder: "copilotkit",
  command: [process.execPath, "--import", "tsx", "agent.ts"],
  route: "/agent/default/run",
});

test.describe("CopilotKit", () => scenarios(test));
