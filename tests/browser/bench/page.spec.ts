import { DEMO, Fixture } from "../support/fixture.ts";
import { confirm, test } from "../support/test.ts";
import { Wire } from "../support/wire.ts";
import { median, memory, slowDown } from "./measure.ts";

const SITE = "fixture-release";
const ROUNDS = 21;

function report(what: string, times: number[]): void {
  const frames = (ms = NaN): string => `${ms.toFixed(1)} ms (${(ms / 16.7).toFixed(2)} frames)`;
  console.log(`${what}: median ${frames(median(times))}, first ${frames(times[0])}`);
}

test("from a Confirm click to its handler", async ({ page, open }) => {
  await open(SITE, "/booking");
  const app = await new Fixture(page).ready();
  await slowDown(page);
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    let clicked = 0;
    addEventListener("click", () => (clicked = performance.now()), { capture: true });
    window.answers = { run: () => void times.push(performance.now() - clicked) };
    return times;
  });
  for (let round = 0; round < ROUNDS; round++) {
    await app.input("book_demo", DEMO);
    await confirm(page);
    await app.reaches("done");
  }
  report("Confirm to handler", await times.jsonValue());
});

test("from a report to its card, laid out", async ({ page, open }) => {
  const wire = await Wire.install(page, { siteActions: true });
  await open(SITE, "/booking?custom");
  await new Fixture(page).ready();
  await wire.flush();
  await slowDown(page);
  const params = Object.entries({ slot: "datetime", name: "string", email: "email" });
  const review = {
    ...{ name: "book_demo", title: "Book a demo", stage: "review", awaiting: { kind: "confirm" }, args: DEMO },
    params: params.map(([name, type]) => ({ name, type, label: name })),
    expiresInMs: 120_000,
  };
  const times: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const flow = { ...review, actionId: `a${round}`, revision: 2 * round };
    const shown = page.evaluate(async (json) => {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      window.wire.receive(json);
      await new Promise((resolve) => new MutationObserver(resolve).observe(document, { childList: true, subtree: true }));
      // Leptos renders in microtasks, so a message is the first thing to run after the last of them.
      await new Promise((resolve) => (addEventListener("message", resolve, { once: true }), postMessage("")));
      return document.querySelector("[data-card=review]")?.clientHeight ? performance.now() - start : NaN;
    }, JSON.stringify({ flow }));
    times.push(await shown);
    await wire.give({ flow: { ...flow, revision: 2 * round + 1, stage: "cancelled", awaiting: null } });
  }
  report("report to review card", times);
});

test("10,000 mounts and unmounts", async ({ page, open }) => {
  await open(SITE, "/churn");
  await new Fixture(page).ready();
  for (const [mounts, total] of [[1000, 1000], [9000, 10_000]] as const) {
    await page.evaluate(async (mounts) => {
      for (let step = 0; step < 2 * mounts; step++) {
        window.app.mount(step % 2 === 0);
        await new Promise((resolve) => (addEventListener("message", resolve, { once: true }), postMessage("")));
      }
    }, mounts);
    console.log(`after ${total} mounts: ${await memory(page)}`);
  }
});

test("a conversation of 2,000 turns", async ({ page, open }) => {
  await open(SITE, "/booking");
  await new Fixture(page).ready();
  for (let turns = 200; turns <= 2000; turns += 200) {
    const times = await page.evaluate(async () => {
      const booking = ["book a demo tomorrow at 2pm", "Ada Lovelace", "ada@example.com", "make it 3pm", "no"];
      const times: number[] = [];
      for (let turn = 0; turn < 200; turn++) {
        const start = performance.now();
        window.app.send(booking[turn % booking.length] ?? "");
        await new Promise((resolve) => setTimeout(resolve));
        await new Promise((resolve) => (addEventListener("message", resolve, { once: true }), postMessage("")));
        times.push(performance.now() - start);
      }
      return times;
    });
    if (turns % 1000 === 0 || turns === 200) {
      console.log(`up to turn ${turns}: ${median(times).toFixed(1)} ms a turn; ${await memory(page)}`);
    }
  }
});
