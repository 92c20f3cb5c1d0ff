// Drives `tests/fixture` through its remote control.

import type { Page } from "@playwright/test";

import { expect } from "./test.ts";

export interface Flow {
  name: string;
  stage: string;
  args: Record<string, unknown>;
  mayRepeat: boolean;
  outcome: { ok: boolean; message: string; uncertain: boolean } | null;
}

declare global {
  interface Window {
    app: {
      navigate(path: string): void;
      send(text: string): boolean;
      say(text: string): boolean;
      notify(text: string): boolean;
      input(nameAndArgs: string): boolean;
      confirm(): boolean;
      canConfirm(): boolean;
      cancel(): boolean;
      reset(): void;
      signIn(id?: string): void;
      flow(): string;
      lines(): string[];
      draft(): string;
      mount(on: boolean): void;
      rerender(): void;
      unmountAll(): void;
      memory(): WebAssembly.Memory;
    };
    seen?: Record<string, string[]>;
    answers?: {
      token?: () => string | Promise<string>;
      check?: (value: string) => unknown;
      search?: (words: string) => unknown;
      prepare?: () => unknown;
      run?: (run: [callId: string, signal: AbortSignal]) => unknown;
    };
    /** Each ends a search or a `prepare` that a test keeps waiting. */
    held?: Record<string, () => void>;
    finishRun?: (refusal?: string) => void;
  }
}

export const DEMO = { slot: "2031-03-06T14:00:00", name: "Ada Lovelace", email: "ada@example.com" };

export class Fixture {
  constructor(readonly page: Page) {}

  async ready(): Promise<this> {
    await this.page.waitForFunction(() => window.app?.send !== undefined);
    return this;
  }

  navigate = (path: string): Promise<void> => this.page.evaluate((to) => window.app.navigate(to), path);
  send = (text: string): Promise<boolean> => this.page.evaluate((said) => window.app.send(said), text);
  confirm = (): Promise<boolean> => this.page.evaluate(() => window.app.confirm());
  cancel = (): Promise<boolean> => this.page.evaluate(() => window.app.cancel());
  input = (name: string, args: object = {}): Promise<boolean> =>
    this.page.evaluate((json) => window.app.input(json), JSON.stringify([name, args]));

  runs = (): Promise<string[]> => this.page.evaluate(() => window.seen?.runs ?? []);
  errors = (): Promise<string[]> => this.page.evaluate(() => window.seen?.errors ?? []);
  lines = (): Promise<string[]> => this.page.evaluate(() => window.app.lines());
  lastLine = async (): Promise<string> => (await this.lines()).at(-1) ?? "";
  flow = async (): Promise<Flow | null> => JSON.parse(await this.page.evaluate(() => window.app.flow())) as Flow | null;

  async reaches(stage: string): Promise<Flow | null> {
    await expect.poll(async () => (await this.flow())?.stage).toBe(stage);
    return this.flow();
  }

  /** Waits until a review has been shown for long enough to be confirmed. */
  async settles(): Promise<void> {
    await expect.poll(() => this.page.evaluate(() => window.app.canConfirm())).toBe(true);
  }

  /** Sends a turn, and returns the assistant's next line. */
  async ask(text: string): Promise<string> {
    const before = (await this.lines()).length;
    await this.send(text);
    await expect.poll(async () => (await this.lines()).length).toBeGreaterThan(before + 1);
    return this.lastLine();
  }

  /** Starts an action with all its details, and confirms it. */
  async run(name: string, args: object = {}): Promise<void> {
    await this.input(name, args);
    await this.settles();
    await this.confirm();
  }

  /** Keeps each handler waiting until `finishRun`. */
  holdRuns = (): Promise<void> =>
    this.page.evaluate(() => {
      window.answers = { ...window.answers, run: () => new Promise((end) => (window.finishRun = end)) };
    });

  async finishRun(): Promise<void> {
    await this.page.waitForFunction(() => window.finishRun !== undefined);
    await this.page.evaluate(() => window.finishRun?.());
  }
}
