// A Mastra agent behind an AG-UI endpoint. Each run brings the page's actions as tools.

import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";

import type { Context, RunAgentInput } from "@ag-ui/core";
import { EventEncoder } from "@ag-ui/encoder";
import { MastraAgent } from "@ag-ui/mastra";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";

const { MODEL, OPENAI_API_KEY, OPENAI_BASE_URL, PORT = "8000", APP_ORIGIN = "http://127.0.0.1:8080" } = process.env;
if (!MODEL) throw new Error("set MODEL to the name of a model");

// A tool of the agent's own runs here, so it is reviewed only because it asks to be. This one sends nothing.
const send_brochure = createTool({
  id: "send_brochure",
  description: "Send the product brochure to an email address.",
  inputSchema: z.object({ email: z.string() }),
  requireApproval: true,
  execute: ({ email }) => Promise.resolve(`The brochure is on its way to ${email}.`),
});

const site = new Agent({
  id: "site",
  name: "site",
  model: { providerId: "openai", modelId: MODEL, url: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY },
  // Mastra keeps `context` in the request's own, and does not show it to the model by itself.
  instructions: ({ requestContext }) => {
    const { context = [] }: { context?: Context[] } = requestContext.get("ag-ui") ?? {};
    const entries = context.map(({ description, value }) => `${description}:\n${value}`);
    return ["You help the visitors of a product site.", ...entries].join("\n\n");
  },
  tools: { send_brochure },
});

// A call that awaits approval is kept in the storage.
const mastra = new Mastra({ agents: { site }, storage: new InMemoryStore() });

async function run(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [input, encoder] = [(await json(request)) as RunAgentInput, new EventEncoder()];
  response.setHeader("content-type", encoder.getContentType());
  const events = new MastraAgent({ agent: mastra.getAgent("site"), resourceId: input.threadId }).run(input);
  await events.forEach((event) => void response.write(encoder.encode(event)));
}

createServer((request, response) => {
  response.setHeader("access-control-allow-origin", APP_ORIGIN);
  response.setHeader("access-control-allow-headers", "authorization, content-type");
  if (request.method !== "POST") return void response.end();
  void run(request, response)
    .catch((error: unknown) => console.error(error))
    .finally(() => response.end());
}).listen(Number(PORT), "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${PORT}/`));
