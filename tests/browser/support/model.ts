import { json } from "node:stream/consumers";

import { listen, type Listening } from "./http.ts";

export interface ChatRequest {
  messages: { role: string; content: string | null; tool_call_id?: string }[];
  tools?: { function: { name: string; description: string } }[];
}

export interface ModelTurn {
  text?: string;
  calls?: [name: string, args: object][];
}

type Step = ModelTurn | ((request: ChatRequest) => ModelTurn | Promise<ModelTurn>);

export interface ScriptedModel extends Listening {
  requests: ChatRequest[];
  /** Queues the next answers. When none is left, the model says "Okay." */
  will: (...steps: Step[]) => void;
  /** Drops the requests so far, and the answers that were not given. */
  forget: () => void;
}

/** An OpenAI-compatible chat endpoint that streams what a test has queued. */
export async function startModel(): Promise<ScriptedModel> {
  const steps: Step[] = [];
  const requests: ChatRequest[] = [];
  const listening = await listen((incoming, response) => {
    void json(incoming).then(async (body) => {
      const request = body as ChatRequest;
      const number = requests.push(request);
      const step = steps.shift() ?? { text: "Okay." };
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(stream(typeof step === "function" ? await step(request) : step, number));
    });
  });
  const forget = (): void => void (requests.length = steps.length = 0);
  return { ...listening, requests, will: (...more) => steps.push(...more), forget };
}

function stream({ text, calls = [] }: ModelTurn, number: number): string {
  const chunk = (delta: object, finish_reason: string | null = null): string =>
    JSON.stringify({
      id: `chat-${number}`,
      object: "chat.completion.chunk",
      created: 1,
      model: "scripted",
      choices: [{ index: 0, delta, finish_reason }],
    });
  const words = (text?.split(/(?<= )/) ?? []).map((content) => chunk({ role: "assistant", content }));
  const tools = calls.map(([name, args], index) => {
    const call = { name, arguments: JSON.stringify(args) };
    return chunk({ tool_calls: [{ index, id: `call-${number}-${index}`, type: "function", function: call }] });
  });
  const end = chunk({}, calls.length > 0 ? "tool_calls" : "stop");
  return [...words, ...tools, end, "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
}
