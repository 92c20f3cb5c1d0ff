// A CopilotKit runtime, whose AG-UI endpoint is /agent/default/run. Each run brings the page's actions as tools.

import { createServer } from "node:http";

import { BuiltInAgent, CopilotRuntime } from "@copilotkit/runtime/v2";
import { createCopilotNodeListener } from "@copilotkit/runtime/v2/node";

const { MODEL, PORT = "8000", APP_ORIGIN = "http://127.0.0.1:8080" } = process.env;
if (!MODEL) throw new Error("set MODEL to the name of a model");

const agent = new BuiltInAgent({
  model: `openai/${MODEL}`,
  prompt: "You help the visitors of a product site.",
});

const runtime = new CopilotRuntime({ agents: { default: agent } });
const listener = createCopilotNodeListener({ runtime, cors: { origin: APP_ORIGIN } });

createServer((request, response) => void listener(request, response)).listen(Number(PORT), "127.0.0.1", () => {
  console.log(`Listening on http://127.0.0.1:${PORT}/agent/default/run`);
});
