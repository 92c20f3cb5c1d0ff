// Visitors who only speak. Each answers what is asked, corrects a wrong read-back, and gives up after ten turns.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";

import { card, log, test as base } from "../fullstack/site.ts";
import { TARGET } from "../support/http.ts";
import { sound, withMicrophone } from "../support/microphone.ts";
import { Speech } from "../support/speech.ts";
import { expect } from "../support/test.ts";

const FILE = path.join(TARGET, "speech.wav");
const TURNS = 10;

type Param = "slot" | "name" | "email";
/** What they say for each param, and how the card shows what they mean. */
type Visitor = Record<Param, [said: string, meant: RegExp]> & { voice: string; opening: string; yes: string };

const [LINDA, JOHN, CORI] = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"];
const VISITORS: Visitor[] = [
  { voice: LINDA, opening: "I'd like to book a demo.", slot: ["Next Thursday at two P M.", /Thursday.* 2:00.PM/], name: ["My name is Mary Johnson.", /(?<!\w )Mary Johnson/], email: ["mary at example dot com", /(?<![\w.])mary@example\.com/i], yes: "Yes, please." },
  { voice: JOHN, opening: "Can I book a demo on Monday at ten thirty?", slot: ["Monday at ten thirty in the morning.", /Monday.* 10:30.AM/], name: ["David Miller.", /(?<!\w )David Miller/], email: ["It's david dot miller at example dot org", /(?<![\w.])david\.miller@example\.org/i], yes: "Yes, that's correct." },
  { voice: CORI, opening: "Hello, please book me a demo.", slot: ["Tuesday at half past three.", /Tuesday.* 3:30.PM/], name: ["It's Emma Wilson.", /(?<!\w )Emma Wilson/], email: ["emma at example dot net", /(?<![\w.])emma@example\.net/i], yes: "Yes, book it." },
  { voice: LINDA, opening: "Book a demo for Wednesday.", slot: ["Wednesday at eleven o'clock.", /Wednesday.* 11:00.AM/], name: ["Susan Baker.", /(?<!\w )Susan Baker/], email: ["My email is susan at example dot com", /(?<![\w.])susan@example\.com/i], yes: "Yes, go ahead." },
  { voice: JOHN, opening: "I want to schedule a demo on Friday at four.", slot: ["Friday at four P M.", /Friday.* 4:00.PM/], name: ["This is Robert King.", /(?<!\w )Robert King/], email: ["robert seven at example dot com", /(?<![\w.])robert7@example\.com/i], yes: "Yes." },
  { voice: CORI, opening: "Could you set up a demo for next Monday at nine thirty A M?", slot: ["Next Monday at nine thirty A M.", /Monday.* 9:30.AM/], name: ["I'm Alice Green.", /(?<!\w )Alice Green/], email: ["alice dot green at example dot org", /(?<![\w.])alice\.green@example\.org/i], yes: "That's right." },
];

const test = base.extend<object, { voices: string }>({
  voices: [
    async ({}, use) => {
      // `scripts/suites/speech` sets SPEECH_PYTHON.
      const script = path.resolve(import.meta.dirname, "../../speech/server.py");
      const server = spawn(process.env.SPEECH_PYTHON ?? "", [script], { stdio: ["ignore", "pipe", "ignore"] });
      await use(((await once(createInterface(server.stdout), "line")) as [string])[0]);
      server.kill();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  variables: async ({ voices }, use) => use({ AVATAR_TRANSCRIBER_URL: voices, AVATAR_TRANSCRIBER: "whisper" }),
});
test.use({ launchOptions: withMicrophone(FILE) });

let booked = 0;

for (const [number, visitor] of VISITORS.entries()) {
  test(`visitor ${number} books nothing that they did not mean`, async ({ page, site, voices }) => {
    const [speech, turns] = [await Speech.install(page, { recognition: "none", holds: true }), log(page).locator("[data-speaker=user]")];
    const wrongIn = (text: string): Param | undefined => (["slot", "name", "email"] as const).find((param) => !visitor[param][1].test(text));
    const next = async (): Promise<string> => {
      if (await card(page, "review").isVisible()) {
        const wrong = wrongIn(await card(page, "review").innerText());
        return wrong ? `No, the ${wrong === "slot" ? "time" : wrong} is wrong. ${visitor[wrong][0]}` : visitor.yes;
      }
      const isAsked = await card(page, "input").isVisible();
      return isAsked ? visitor[(await card(page, "input").getAttribute("data-param")) as Param][0] : visitor.opening;
    };
    // The microphone opens again before the reply is spoken, and must not hear the same words twice.
    await page.route("**/transcribe", (route) => writeFile(FILE, sound(1, 0)).then(() => route.continue()));
    await site.visit(page, "/?record");
    for (let turn = 0; turn < TURNS && !(await card(page, "outcome").isVisible()); turn++) {
      const spoken = await fetch(`${voices}/speak?${new URLSearchParams({ voice: visitor.voice, text: await next() }).toString()}`);
      await writeFile(FILE, Buffer.from(await spoken.arrayBuffer()));
      await (turn === 0 ? page.getByRole("button", { name: "Microphone" }).click() : speech.finish());
      await expect(turns).toHaveCount(turn + 1, { timeout: 90_000 });
      await expect.poll(speech.isSpeaking).toBe(true);
      await expect(card(page, "check-pending")).toHaveCount(0);
    }
    const said = await log(page).locator(".ava-line").allTextContents();
    console.log(`${said.join("\n")}\n`);
    if (said.some((line) => line.includes("Booked."))) {
      expect(wrongIn(said.findLast((line) => line.includes("Shall I go ahead?")) ?? "")).toBeUndefined();
      booked += 1;
    }
  });
}

test("most visitors have booked", () => {
  console.log(`booked by voice alone: ${booked} of ${VISITORS.length}`);
  expect(booked).toBeGreaterThan(VISITORS.length / 2);
});
