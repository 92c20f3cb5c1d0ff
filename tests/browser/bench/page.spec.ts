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

test("from a report to its painted card", async ({ page, open }) => {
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
  const [drawn, painted, floor]: [number[], number[], number[]] = [[], [], []];
  for (let round = 1; round <= ROUNDS; round++) {
    const flow = { ...review, actionId: `a${round}`, revision: 2 * round };
    const reports = [{ flow }, { flow: { ...flow, revision: 2 * round + 1, stage: "cancelled", awaiting: null } }];
    const times = await page.evaluate(showAndCancel, reports.map((message) => JSON.stringify(message)));
    drawn.push(times.drawn);
    painted.push(times.painted);
    floor.push(times.floor);
  }
  report("report to card in the DOM", drawn);
  report("report to card painted", painted);
  report("a ready-made copy of that card, painted", floor);
});

/** Runs in the page. It fails unless the review is in the very frame in which its report came. */
async function showAndCancel([review = "", cancelled = ""]: string[]): Promise<Record<"drawn" | "painted" | "floor", number>> {
  const card = (kind: string): Element => document.querySelector(`[data-card=${kind}]`) ?? document.createElement("p");
  const inFrame = async (change: () => void): Promise<{ drawn: number; painted: number; found: Element }> => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    change();
    // Leptos renders in microtasks. The frame is painted after them, and before the next message.
    for (let turn = 0; turn < 50; turn++) await Promise.resolve();
    const [drawn, found] = [performance.now() - start, card("review")];
    await new Promise((resolve) => (addEventListener("message", resolve, { once: true }), postMessage("")));
    return { drawn, painted: performance.now() - start, found };
  };
  const { drawn, painted, found } = await inFrame(() => window.wire.receive(review));
  if (!found.isConnected) throw new Error("the card missed its frame");
  const copy = found.cloneNode(true) as Element;
  await inFrame(() => window.wire.receive(cancelled));
  const outcome = card("outcome");
  const floor = (await inFrame(() => outcome.replaceWith(copy))).painted;
  copy.replaceWith(outcome);
  return { drawn, painted, floor };
}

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

/** Runs in the page, and gives the time of each turn. */
async function talk(turns: number): Promise<number[]> {
  const booking = ["book a demo tomorrow at 2pm", "Ada Lovelace", "ada@example.com", "make it 3pm", "no"];
  const times: number[] = [];
  for (let turn = 0; turn < turns; turn++) {
    const start = performance.now();
    window.app.send(booking[turn % booking.length] ?? "");
    await new Promise((resolve) => setTimeout(resolve));
    await new Promise((resolve) => (addEventListener("message", resolve, { once: true }), postMessage("")));
    times.push(performance.now() - start);
  }
  return times;
}

test("a turn in a conversation of the usual 20 turns, and in one of 200", async ({ page, open }) => {
  await open(SITE, "/booking");
  await new Fixture(page).ready();
  const [usual, long]: [number[], number[]] = [[], []];
  // They alternate, since the machine's speed varies.
  for (let round = 0; round < 7; round++) {
    for (let conversation = 0; conversation < 5; conversation++) {
      await page.evaluate(() => window.app.reset());
      usual.push(...(await page.evaluate(talk, 20)));
    }
    await page.evaluate(() => window.app.reset());
    long.push(...(await page.evaluate(talk, 200)));
  }
  const ratio = (median(long) / median(usual)).toFixed(2);
  console.log(`a turn: ${median(usual).toFixed(1)} ms of 20, ${median(long).toFixed(1)} ms of 200, ratio ${ratio}`);
});

test("2,000 turns", async ({ page, open }) => {
  await open(SITE, "/booking");
  await new Fixture(page).ready();
  for (const [turns, total] of [[200, 200], [1800, 2000]] as const) {
    await page.evaluate(talk, turns);
    console.log(`after ${total} turns: ${await memory(page)}`);
  }
});
