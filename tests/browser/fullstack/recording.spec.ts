// The recognizer that records, with a tone for speech and a scripted transcriber. `scripts/test speech` has real ones.

import { writeFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";

import { TARGET, listen } from "../support/http.ts";
import { sound, withMicrophone } from "../support/microphone.ts";
import { Speech } from "../support/speech.ts";
import { expect } from "../support/test.ts";
import { REQUEST, card, test as base } from "./site.ts";

const FILE = path.join(TARGET, "tone.wav");

const test = base.extend<{ forms: string[] }>({
  forms: async ({}, use) => use([]),
  variables: async ({ forms }, use) => {
    const transcriber = await listen((request, response) => {
      void buffer(request).then((form) => {
        response.statusCode = forms.push(form.toString("latin1")) === 1 ? 200 : 500;
        response.end(JSON.stringify({ text: REQUEST }));
      });
    });
    await use({ AVATAR_TRANSCRIBER_URL: transcriber.url, AVATAR_TRANSCRIBER: "scripted" });
    transcriber.close();
  },
});
test.use({ launchOptions: withMicrophone(FILE) });

test("a sound is recorded and becomes a turn, and a failure turns the microphone off", async ({ page, site, forms }) => {
  writeFileSync(FILE, sound(1, 0.3));
  const speech = await Speech.install(page, { recognition: "none", holds: true });
  await site.visit(page, "/?record");
  const microphone = page.getByRole("button", { name: "Microphone" });
  await microphone.click();
  await expect(card(page, "review")).toContainText("Ada Lovelace");
  expect(forms).toEqual([expect.stringMatching(/filename="turn\.webm".*A_OPUS.*"language"\s+en/s)]);

  await speech.finish();
  await expect(page.getByText("I can't hear you right now.")).toBeVisible();
  await expect(microphone).toHaveAttribute("aria-pressed", "false");
  expect(await site.bookings()).toBe(0);
});
