// The booking site in each language that it understands. Every sentence here is model-written.

import { TODAY, card, lastLine } from "../support/cards.ts";
import { Speech } from "../support/speech.ts";
import { agree, expect, test } from "../support/test.ts";

const VISITORS = [
  { locale: "de-AT", name: "Ich heiße Jürgen Müller", change: "Nein, um 15 Uhr", day: "Donnerstag", yes: "Ja, bitte buchen", done: "Gebucht.", undo: "Ich möchte meine Demo absagen" },
  { locale: "fr-FR", name: "Je m'appelle Jürgen Müller", change: "Plutôt à 15h", day: "jeudi", yes: "Oui, c'est bon", done: "C’est réservé.", undo: "Je voudrais annuler ma réservation" },
  { locale: "es-ES", name: "Me llamo Jürgen Müller", change: "Mejor a las tres", day: "jueves", yes: "si, adelante", done: "Reservado.", undo: "Quiero cancelar mi demo" },
  { locale: "it-IT", name: "Mi chiamo Jürgen Müller", change: "Sì, ma alle 15", day: "giovedì", yes: "Confermo", done: "Prenotato.", undo: "Vorrei disdire la prenotazione" },
  { locale: "pt-BR", name: "Meu nome é Jürgen Müller", change: "Não, às 15h", day: "quinta-feira", yes: "Sim, por favor", done: "Agendado.", undo: "Quero cancelar minha demo" },
  { locale: "nl-NL", name: "Ik heet Jürgen Müller", change: "Liever om drie uur", day: "donderdag", yes: "Ja, graag", done: "Geboekt.", undo: "Ik wil mijn demo afzeggen" },
];

for (const { locale, name, change, day, yes, done, undo } of VISITORS) {
  test.describe(`in a browser set to ${locale}`, () => {
    test.use({ locale });
    test.beforeEach(({ page }) => page.clock.install({ time: TODAY }));

    test("a demo is booked by chat, with a correction, and can be cancelled", async ({ page, open }) => {
      await open("booking");
      const box = page.locator(".ava-composer").getByRole("textbox");
      const say = async (text: string): Promise<void> => {
        await box.fill(text);
        await box.press("Enter");
      };
      await page.locator(".ava-starters button").first().click();
      for (const [param, answer] of [["name", name], ["email", "jm@example.org"]] as const) {
        await expect(card(page, "input")).toHaveAttribute("data-param", param);
        await say(answer);
      }
      await expect(card(page, "review")).toContainText("14:00");
      await say(change);
      await expect(card(page, "review")).toContainText(new RegExp(`${day}.*15:00.*Jürgen Müller.*jm@example.org`));
      await agree(page, yes, box);
      await expect(card(page, "outcome")).toContainText(done);
      await expect(page.locator(".rows li")).toHaveCount(1);

      await say(undo);
      await expect(card(page, "review")).toContainText("15:00");
    });

    test("the lookups that the site suggests are answered", async ({ page, open }) => {
      await open("booking");
      await page.locator(".ava-starters button").nth(1).click();
      await expect(page.locator(".offers")).toHaveAttribute("aria-label", /\b7\b/);
      await page.evaluate(() => sessionStorage.clear());
      await open("booking", "/orders");
      await page.locator(".ava-starters button").first().click();
      await expect(lastLine(page)).toContainText(/A-1042 .*\.$/);
    });

    test("speech is in that locale", async ({ page, open }) => {
      const speech = await Speech.install(page);
      await open("booking");
      await page.locator(".ava-composer [aria-pressed]").click();
      await expect.poll(speech.language).toBe(locale);
    });
  });
}
