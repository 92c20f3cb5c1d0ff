// Lists what apps can depend on. A line that goes or changes is a break.
//
// It reads rustdoc's pages: unlike its JSON they are on stable Rust, and they show what is re-exported from core.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";

import { TARGET } from "../support/http.ts";

const ROOT = path.resolve(import.meta.dirname, "../../..");

/** Runs in the page of one item. */
function describeItem(): string[] {
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
  all(".toggle > .hideme, a.tooltip").forEach((decoration) => decoration.remove());
  const members = [
    "#implementations-list h4.code-header",
    "#trait-implementations-list h3.code-header",
    "#implementors-list h3.code-header",
    "#foreign-impls ~ :is(details, section) h3.code-header",
    ":is(#required-props, #optional-props) + ul > li",
  ];
  all(`${members.at(-1)} > ul`).forEach((prose) => prose.remove());
  const isThreadSafe = ["Send", "Sync"].filter((name) =>
    all("#synthetic-implementations-list h3").some((header) => header.textContent.includes(` ${name} for`)),
  );
  const optionals = all("#optional-props + ul > li");
  const line = (element: Element): string =>
    (optionals.includes(element) ? "optional " : "") + element.textContent.replace(/\s*where\b/, " where").replace(/\s+/g, " ").trim();
  const details = [...all(members.join()).map(line), ...isThreadSafe.map((name) => `is ${name}`)];
  // The compiler's own markers differ between its versions, and serde's forms are private.
  const isPrivate = /StructuralPartialEq|TrivialClone|From<(Flat|File|Action)>/;
  const promised = details.filter((detail) => !isPrivate.test(detail));
  return [...all("pre.item-decl").map(line), ...promised.sort().map((detail) => `    ${detail}`)];
}

for (const crate of ["leptos_avatar_actions", "avatar_actions_server"]) {
  test(`the items of ${crate} are as listed`, async ({ page }) => {
    const folder = path.join(TARGET, "doc", crate);
    await page.route(/\.(js|css|woff2)$/, (route) => route.abort());
    await page.goto(pathToFileURL(path.join(folder, "all.html")).href);
    const links = await page.locator(".all-items a").evaluateAll((all: HTMLAnchorElement[]) => all.map((a) => a.href));
    const lines: string[] = [];
    for (const link of links.sort()) {
      await page.goto(link);
      lines.push(`# ${link.split(`/${crate}/`).at(-1)?.replace(".html", "")}`, ...(await page.evaluate(describeItem)));
    }
    expect(lines.join("\n") + "\n").toMatchSnapshot(`${crate}.txt`);
  });
}

test("the features, the prelude, CSS names and phrase codes are as listed", () => {
  const read = (file: string): string => readFileSync(path.join(ROOT, file), "utf8");
  const found = (text: string, pattern: RegExp): string[] => [...new Set(text.match(pattern))].sort();
  const css = readdirSync(path.join(ROOT, "style")).map((file) => read(`style/${file}`));
  const sections = {
    features: found(read("Cargo.toml").split("[features]")[1]?.split("\n\n")[0] ?? "", /^[a-z-]+(?= =)/gm),
    prelude: found(read("src/lib.rs").split("pub mod prelude")[1] ?? "", /\b([A-Z]\w+|[a-z]+_\w+(?=,))/g),
    "CSS variables": found(read("style/theme.css"), /--ava-[a-z-]+/g),
    "CSS classes": found(css.join(""), /\.ava-[a-z-]+/g),
    "phrase codes": found(read("crates/core/src/language/english.rs"), /(?<=^ {4}\(")[a-z_.]+/gm),
  };
  const text = Object.entries(sections).map(([title, names]) => [`# ${title}`, ...names, ""].join("\n"));
  expect(text.join("")).toMatchSnapshot("names.txt");
});
