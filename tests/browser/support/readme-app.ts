import type { Page } from "@playwright/test";

import { confirm, expect, say } from "./test.ts";

/** Books a demo in the README's app, by chat. */
export async function bookByChat(page: Page): Promise<void> {
  const log = page.getByRole("log");
  await say(page, "Book a demo next Thursday at 2pm");
  await expect(log).toContainText("name?");
  await say(page, "Ada Lovelace");
  await expect(log).toContainText("email?");
  await say(page, "ada@example.com");
  await expect(log).toContainText(/Thursday.*2:00.*Shall I go ahead\?/);
  await confirm(page);
  await expect(log).toContainText(/Booked for Ada Lovelace on Thursday.*2:00.*ada@example\.com/);
}
