// That no text lacks a language is checked by `npm run lint`.

import assert from "node:assert/strict";
import { race } from "./support/race.js";
import { refusedWith, scenario } from "./support/scenario.js";
import { alertSays, button, historySays, panel, play, statusSays } from "./support/screen.js";

const languageOf = (page) => page.locator("html").getAttribute("lang");

scenario("a German browser plays in German, and a switch to English is remembered", async ({ server, visit, tolerate }) => {
  const page = await visit(server.linkTo(await race(server, {}), "one"), { locale: "de-AT" });
  tolerate(refusedWith(422));
  await page.locator('[data-field="20"]').click();
  await alertSays(page, "Der Weg dorthin kostet 210 Karotten");
  await play(button(page, "Auf Feld 2 vorrücken, Karotten, für 3 Karotten"));
  await historySays(page, "Blauer Hase rückt 2 Felder vor.");
  assert.equal(await languageOf(page), "de");

  await button(page, "EN: English").click();
  await historySays(page, "Blue hare advances 2 fields.");
  await page.reload();
  await statusSays(page, "Amber hare to move");
  assert.equal(await languageOf(page), "en");
});

scenario("a browser in a third language gets English, and can switch", async ({ server, visit }) => {
  const page = await visit(server.origin, { locale: "fr-FR" });
  await panel(page, "My games").waitFor();
  await button(page, "DE: Deutsch").click();
  await panel(page, "Meine Spiele").waitFor();
});
