// A session that the test plays itself, behind the fixture's `Backend::custom`.

import type { Page } from "@playwright/test";

import { expect } from "./test.ts";

interface Sent {
  declare: { actions: { serial: number; action: { name: string } }[] };
  context: { entries: { name: string; text: string }[] };
  result: { callId: string; result: { ending: string; words: string } };
  turn: { text: string };
  hello: object;
}

declare global {
  interface Window {
    connect: (url: string, receive: (json: string) => void) => (json: string) => void;
    wire: { sent: Partial<Sent>[]; receive: (json: string) => void };
  }
}

export class Wire {
  private calls = 0;

  private constructor(private readonly page: Page) {}

  /** Call it before the page opens with `?custom`. */
  static async install(page: Page, grants: { siteActions?: boolean; pageControls?: boolean }): Promise<Wire> {
    await page.addInitScript((grants) => {
      const sent: Partial<Sent>[] = [];
      window.connect = (_, receive) => {
        window.wire = { sent, receive };
        return (json) => {
          const message = JSON.parse(json) as Partial<Sent>;
          sent.push(message);
          if (message.hello) receive(JSON.stringify({ welcome: { version: 1, session: "played", grants } }));
        };
      };
    }, grants);
    return new Wire(page);
  }

  all = (): Promise<Partial<Sent>[]> => this.page.evaluate(() => window.wire?.sent ?? []);

  async sent<Kind extends keyof Sent>(kind: Kind): Promise<Sent[Kind][]> {
    return (await this.all()).flatMap((message) => (message[kind] ? [message[kind]] : []));
  }

  /** The names of each set that the client has declared. */
  async sets(): Promise<string[][]> {
    return (await this.sent("declare")).map(({ actions }) => actions.map(({ action }) => action.name));
  }

  give = (message: object): Promise<void> =>
    this.page.evaluate((json) => window.wire.receive(json), JSON.stringify(message));

  /** Sends a turn and waits for it, so that all that precedes a turn has been sent. */
  async flush(): Promise<void> {
    const before = (await this.sent("turn")).length;
    await this.page.evaluate(() => window.app.send("hello"));
    await expect.poll(async () => (await this.sent("turn")).length).toBe(before + 1);
  }

  async context(name: string): Promise<string | undefined> {
    await this.flush();
    return (await this.sent("context")).at(-1)?.entries.find((entry) => entry.name === name)?.text;
  }

  /** Orders a run, as a session would, and returns its result. */
  async run(name: string, args: object = {}): Promise<Sent["result"]["result"] | undefined> {
    const callId = `call-${++this.calls}`;
    const serial = (await this.sent("declare")).at(-1)?.actions.find(({ action }) => action.name === name)?.serial;
    await this.give({ run: { callId, actionId: callId, name, serial: serial ?? 0, args, timeoutMs: 12_000 } });
    const result = async (): Promise<Sent["result"] | undefined> =>
      (await this.sent("result")).find((result) => result.callId === callId);
    await expect.poll(result).toBeDefined();
    return (await result())?.result;
  }
}
