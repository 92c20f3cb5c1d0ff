import path from "node:path";

import { filesOf, zipped, zippedBytes } from "../support/download.ts";
import { listen } from "../support/http.ts";
import { test } from "../support/test.ts";
import { median, slowDown } from "./measure.ts";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 };

for (const example of ["minimal-server", "minimal"]) {
  test(`${example}: bytes and cold start`, async ({ browser }) => {
    const files = new Map([...filesOf(example)].map(([name, file]) => [name, zipped(file)]));
    const site = await listen((request, response) => {
      const name = request.url?.slice(1) || "index.html";
      response.writeHead(200, { "content-type": TYPES[path.extname(name)], "content-encoding": "gzip" });
      response.end(files.get(name));
    });
    const starts: number[] = [];
    for (let load = 0; load < 7; load++) {
      const page = await browser.newPage();
      const devtools = await slowDown(page);
      await devtools.send("Network.enable");
      await devtools.send("Network.emulateNetworkConditions", NETWORK);
      await page.goto(site.url, { waitUntil: "commit" });
      const shown = await page.waitForFunction(() => (document.querySelector("button") ? performance.now() : 0));
      starts.push(await shown.jsonValue());
      await page.close();
    }
    site.close();
    console.log(`${example}: ${zippedBytes(example)} bytes gzipped, first button at ${median(starts).toFixed(0)} ms`);
  });
}
