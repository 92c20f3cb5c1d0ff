import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";

import { listen, type Listening } from "./http.ts";
import { expect } from "./test.ts";

/** One run of an AG-UI agent, whose answer the test writes. */
export class Run {
  isClosed = false;

  constructor(
    readonly input: { threadId: string; messages: { id: string; content?: string }[] },
    readonly headers: IncomingHttpHeaders,
    readonly response: ServerResponse,
  ) {
    response.on("close", () => (this.isClosed = true));
  }

  emit(event: object): this {
    this.response.write(`data: ${JSON.stringify(event)}\n\n`);
    return this;
  }

  write = (delta: string): this => this.emit({ type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta });
  call = (toolCallName: string, args: object): this =>
    this.emit({ type: "TOOL_CALL_CHUNK", toolCallId: "c", toolCallName, delta: JSON.stringify(args) });
  finish = (): void => void this.emit({ type: "RUN_FINISHED" }).response.end();
}

export interface PlayedAgent extends Listening {
  /** The runs that `next` has not given out. */
  runs: Run[];
  next: () => Promise<Run>;
}

export async function startAgent(): Promise<PlayedAgent> {
  const runs: Run[] = [];
  const listening = await listen((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "authorization, content-type");
    response.setHeader("content-type", "text/event-stream");
    if (request.method === "OPTIONS") return void response.end();
    void json(request).then((input) => runs.push(new Run(input as Run["input"], request.headers, response)));
  });
  const next = async (): Promise<Run> => {
    await expect.poll(() => runs.length).toBeGreaterThan(0);
    return runs.shift() as Run;
  };
  return { ...listening, runs, next };
}
