// Runs examples/fullstack behind a proxy that a test can cut, as a network would.

import { spawn, type ChildProcess } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";

import type { Locator, Page } from "@playwright/test";

import { TARGET } from "../support/http.ts";
import { startModel, type ScriptedModel } from "../support/model.ts";
import { expect, test as base } from "../support/test.ts";

export const DAY = "2041-03-07";
export const REQUEST = "Book a demo on March 7 2041 at 2pm for Ada Lovelace, ada@example.com";

const RECEIPT_SECRET = "fedcba9876543210fedcba9876543210";

/** A receipt as the session would sign it, for a test that speaks to the API itself. */
export function receipt(claims: object): string {
  const usual = { avatar: "crateway", zone: "America/New_York", rows: [], consent: "button", exp: Math.floor(Date.now() / 1000) + 60 };
  const signed = [{ alg: "HS256" }, { ...usual, ...claims }].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", RECEIPT_SECRET).update(signed).digest("base64url")}`;
}

export class Site {
  url = "";
  /** All that the server has logged. */
  log = "";
  private process?: ChildProcess;
  private port = 0;
  private readonly sessions = new Set<Socket>();
  private readonly proxy = createServer((near) => {
    const far = connect(this.port, "127.0.0.1");
    near.on("data", (bytes) => bytes.includes("GET /avatar/session") && this.sessions.add(near));
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) socket.on("error", () => undefined).on("close", () => (near.destroy(), far.destroy()));
  });

  constructor(private readonly env: Record<string, string>) {}

  async open(): Promise<void> {
    await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}`;
    await this.start();
  }

  async start(): Promise<void> {
    // No test's browser is in this zone.
    const env = { ...this.env, AVATAR_RECEIPT_SECRET: RECEIPT_SECRET, PORT: "0", SITE: path.join(TARGET, "sites/fullstack"), TZ: "Asia/Kolkata" };
    const server = (this.process = spawn(path.join(TARGET, "debug/fullstack"), { env }));
    server.stderr.on("data", (bytes) => (this.log += String(bytes)));
    const [address] = (await once(createInterface(server.stdout), "line")) as [string];
    this.port = Number(new URL(address).port);
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Breaks the assistant's connections, and no others. */
  cut(): void {
    expect(this.sessions.size).toBeGreaterThan(0);
    this.sessions.forEach((socket) => socket.destroy());
    this.sessions.clear();
  }

  async bookings(): Promise<number> {
    const open = (await (await fetch(`${this.url}/api/slots/${DAY}`)).json()) as string[];
    return 16 - open.length;
  }

  /** Opens a page and waits until it has hydrated. */
  async visit(page: Page, route = "/"): Promise<void> {
    await page.goto(this.url + route);
    await page.getByRole("button", { name: "Microphone" }).waitFor();
  }

  async close(): Promise<void> {
    await this.kill();
    this.proxy.close();
  }
}

export const test = base.extend<{ hasModel: boolean; variables: Record<string, string>; model: ScriptedModel; site: Site }>({
  hasModel: [false, { option: true }],
  variables: [{}, { option: true }],
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    model.close();
  },
  site: async ({ hasModel, variables, model }, use, info) => {
    const withModel = { AVATAR_MODEL_URL: `${model.url}/v1`, AVATAR_MODEL: "scripted" };
    const site = new Site({ DATABASE: info.outputPath("bookings.sqlite"), ...(hasModel && withModel), ...variables });
    await site.open();
    await use(site);
    await site.close();
  },
});

export const log = (page: Page): Locator => page.getByRole("log");
export const card = (page: Page, kind: string): Locator => page.locator(`[data-card="${kind}"]`);
export const outcome = (page: Page, state: string): Locator => card(page, "outcome").and(page.locator(`[data-state="${state}"]`));

/** Keeps the requests to a path waiting. It counts them, and `release` lets them go. */
export async function hold(page: Page, pattern: string): Promise<{ count: () => number; release: () => void }> {
  let [count, release] = [0, (): void => undefined];
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(pattern, async (route) => {
    count += 1;
    await released;
    await route.continue();
  });
  return { count: () => count, release };
}
