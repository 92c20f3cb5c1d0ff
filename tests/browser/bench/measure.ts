import type { CDPSession, Page } from "@playwright/test";

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export async function slowDown(page: Page): Promise<CDPSession> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return devtools;
}

/** What the page holds after a collection. */
export async function memory(page: Page): Promise<string> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes } = await devtools.send("Memory.getDOMCounters");
  const wasm = await page.evaluate(() => window.app.memory().buffer.byteLength);
  return `wasm ${Math.round(wasm / 1000)} kB, JavaScript ${Math.round(usedSize / 1000)} kB, ${nodes} nodes`;
}
