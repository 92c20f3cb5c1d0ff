// Starts one of `examples/agents`, with a scripted model behind it, and opens the fixture on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

import { Fixture } from "../support/fixture.ts";
import { listen } from "../support/http.ts";
import { startModel, type ScriptedModel } from "../support/model.ts";
import { test as base, expect } from "../support/test.ts";

export interface Agent {
  folder: string;
  command: [program: string, ...args: string[]];
  /** Where it takes runs. */
  route: string;
}

interface Started {
  url: string;
  model: ScriptedModel;
}

export type AgentTest = ReturnType<typeof testOn>;

export function testOn(agent: Agent) {
  return base.extend<{ app: Fixture; model: ScriptedModel }, { started: Started }>({
    started: [
      async ({ origin }, use) => {
        const model = await startModel();
        const free = await listen(() => {});
        free.close();
        const [program, ...args] = agent.command;
        const child = spawn(program, args, {
          cwd: path.resolve(import.meta.dirname, "../../../examples/agents", agent.folder),
          stdio: ["ignore", "ignore", "pipe"],
          // Nothing else is passed on, so a key in the environment is never used.
          env: {
            PORT: new URL(free.url).port,
            APP_ORIGIN: await origin("fixture"),
            MODEL: "scripted",
            OPENAI_BASE_URL: `${model.url}/v1`,
            OPENAI_API_KEY: "unused",
            COPILOTKIT_TELEMETRY_DISABLED: "true",
            DO_NOT_TRACK: "1",
            LITELLM_LOCAL_MODEL_COST_MAP: "True",
            MASTRA_TELEMETRY_DISABLED: "1",
          },
        });
        let log = "";
        child.stderr.on("data", (data) => (log += String(data)));
        const ended = once(child, "exit");
        try {
          const listens = expect(() => fetch(free.url)).toPass({ timeout: 90_000, intervals: [250] });
          await Promise.race([listens, ended.then(() => Promise.reject(new Error(`the agent ended:\n${log}`)))]);
          await use({ url: free.url + agent.route, model });
        } finally {
          child.kill("SIGKILL");
          model.close();
          await ended;
        }
      },
      { scope: "worker", timeout: 120_000 },
    ],

    model: async ({ started: { model } }, use) => {
      model.forget();
      await use(model);
    },

    app: async ({ page, open, started }, use) => {
      await open("fixture", `/booking?ag_ui=${started.url}`);
      await use(await new Fixture(page).ready());
    },
  });
}
