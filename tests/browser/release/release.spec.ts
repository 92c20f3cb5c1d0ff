import { distOf, filesOf, zippedBytes } from "../support/download.ts";
import { bookByChat } from "../support/readme-app.ts";
import { expect, test } from "../support/test.ts";

/** About 10% over the builds. */
const BUDGETS = { "minimal-server": 535_000, minimal: 804_000 };

/** Text that only one part puts into a build. */
const MARKS = {
  server: "WebSocket",
  "built-in assistant": "tomorrow",
  "model's assistant": "awaiting_yes",
  "ag-ui": "RUN_FINISHED",
  editors: "aria-activedescendant",
  "editors' styles": "ava-combobox",
  inspector: "ava-entries",
  "page-controls": "page_fill",
  project: "json-schema.org",
  voice: "SpeechRecognition",
  webmcp: "modelContext",
};

for (const [example, budget] of Object.entries(BUDGETS)) {
  test(`${example} is within its byte budget`, () => {
    expect(zippedBytes(example)).toBeLessThanOrEqual(budget);
  });
}

test("an app links only the backend that it names, and no feature that it does not", () => {
  const partsOf = (example: string): string[] => {
    const build = Buffer.concat([...filesOf(example).values()]);
    return Object.entries(MARKS).flatMap(([part, mark]) => (build.includes(mark) ? [part] : []));
  };
  expect([partsOf("minimal"), partsOf("minimal-server")]).toEqual([["built-in assistant"], ["server"]]);
});

test("the optimised build books a demo", async ({ page, open }) => {
  await open(distOf("minimal"));
  await bookByChat(page);
});
