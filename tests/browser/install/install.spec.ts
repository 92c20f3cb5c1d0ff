import { bookByChat } from "../support/readme-app.ts";
import { test } from "../support/test.ts";

for (const site of ["from-package", "from-git"]) {
  test(`the README's app, built ${site}, books a demo`, async ({ page, open }) => {
    await open(site);
    await bookByChat(page);
  });
}
