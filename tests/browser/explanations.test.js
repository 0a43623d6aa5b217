// Every refusal, and every click that does nothing, is explained in a player's words.

import assert from "node:assert/strict";
import { cornerOn, midGame } from "./support/catan.js";
import { race } from "./support/race.js";
import { refusedWith, scenario } from "./support/scenario.js";
import { alertSays, button, historySays, panel, play, reaches, shows, statusSays } from "./support/screen.js";

const OFFER = { type: "offer_trade", give: { brick: 1 }, get: { ore: 1 } };
const chooseFile = (page, text) => page.locator("input[type=file]").setInputFiles({ name: "game", mimeType: "text/plain", buffer: Buffer.from(text) });

scenario("no refusal shows the server's detail", async ({ server, visit, tolerate }) => {
  const page = await visit(server.linkTo(await race(server, {}), "one"));
  tolerate(/status of (401|422|507)/);
  const cases = [[401, "unauthorized", "Your link does not allow this"], [422, "a_later_code", "does not allow this."], [507, "storage_full", "no room for another game"]];
  for (const [status, code, words] of cases) {
    await page.route("**/moves", (route) => route.fulfill({ status, json: { code, detail: "send it as `Authorization: Bearer TOKEN`" } }), { times: 1 });
    await button(page, /^Advance to field 1,/).click();
    await alertSays(page, words);
    assert.doesNotMatch(await page.getByRole("alert").innerText(), /Authorization/);
  }
});

scenario("a hare field whose card cannot be played says so", async ({ server, visit, tolerate }) => {
  const page = await visit(server.linkTo(await race(server, { 3: "hare" }, { cards: ["fall_back"] }, { position: 9 }), "one"));
  tolerate(refusedWith(422));
  await page.locator('[data-field="3"]').click();
  await alertSays(page, "none of yours can be played");
});

scenario("an occupied hedgehog, a field behind and a click out of turn are explained", async ({ server, visit, tolerate }) => {
  const game = await race(server, { 4: "hedgehog" }, { position: 8 }, { position: 4 });
  const page = await visit(server.linkTo(game, "one"));
  tolerate(refusedWith(422));
  await page.locator('[data-field="4"]').click();
  await alertSays(page, "The other hare is on that hedgehog");
  await page.locator('[data-field="6"]').click();
  await alertSays(page, "only go to the nearest hedgehog");
  await play(button(page, "Take 10 carrots"));
  await page.locator('[data-field="12"]').click();
  await alertSays(page, "The game waits for Amber hare");
});

scenario("on the island, a place that breaks a rule names the rule", async ({ server, visit, tolerate }) => {
  const game = await server.create({ kind: "catan-island", seed: 7 });
  await server.play(game, "blue", { type: "build_settlement", intersection: 44 });
  await server.play(game, "red", { type: "build_settlement", intersection: 9 }, ...[[9, 19], [19, 20]].map((path) => ({ type: "build_road", path })), "end_opening");
  const page = await visit(server.linkTo(game, "red"));
  await reaches(page, 5);
  tolerate(refusedWith(422));
  const click = async (corner) => page.mouse.click(...(await cornerOn(page, server, game, corner)));

  await click(8);
  await alertSays(page, "distance rule");
  await click(25);
  await alertSays(page, "needs one of your roads");
  await button(page, "City").click();
  await click(44);
  await alertSays(page, "only replace one of your own settlements");
});

scenario("after its opening, the island asks for no settlement that cannot be built", async ({ server, visit }) => {
  const page = await visit(server.linkTo(await server.create({ kind: "catan-island", seed: 7 }), "red"));
  await play(button(page, /^Settlement on corner 9:/));
  await play(button(page, "End the opening"));
  assert.doesNotMatch(await page.getByRole("status").innerText(), /settlement/);
  await button(page, "Settlement").click({ force: true });
  await alertSays(page, "Build a road first");
});

scenario("who resigns from Catan reads that, and the others that a bot takes over", async ({ server, visit }) => {
  const game = await server.create({ kind: "catan", seats: [{}, { open: true }, {}] });
  const guest = await visit(`${server.origin}/#/games/${game.id}?invite=${game.tokens.invite}`);
  await button(guest, "Join the game").click();
  await statusSays(guest, "Red to move");
  await shows(guest.getByRole("listitem", { name: "Blue" }), "you");
  await button(guest, "More").click();
  await button(guest, "Resign").click();
  await play(button(guest.getByRole("dialog", { name: "Resign?" }), "Resign"));
  assert.equal(await panel(guest, "The table is full").count(), 0);
  await shows(panel(guest, "You have resigned"), "A bot plays on");
  await historySays(await visit(server.linkTo(game, "red")), "Blue resigns, and a bot takes over");
});

scenario("an undo says who made it", async ({ server, visit }) => {
  const game = await race(server, {});
  const page = await visit(server.linkTo(game, "one"));
  await play(button(page, /^Advance to field 1,/));
  await server.call(`games/${game.id}/undo`, { token: game.tokens.owner, body: {} });
  await shows(page.locator(".notice"), "The host takes the game back to step 0");
});

scenario("an offer that all decline says so", async ({ server, visit }) => {
  const game = await midGame(server, { resources: { brick: 1 } });
  const page = await visit(server.linkTo(game, "red"));
  await server.play(game, "red", OFFER);
  for (const seat of ["blue", "white"]) await server.play(game, seat, "decline_trade");
  await shows(page.locator(".notice"), "Everybody has declined");
});

scenario("a counter-offer that one cannot pay says what is lacking", async ({ server, visit }) => {
  const game = await midGame(server, { resources: { brick: 1 } });
  await server.play(game, "red", OFFER);
  await server.play(game, "blue", { type: "counter_trade", give: { ore: 1 }, get: { brick: 3 } });
  await shows(panel(await visit(server.linkTo(game, "red")), "Offer"), "you lack 2 brick");
});

scenario("a greyed development card or purchase says why", async ({ server, visit }) => {
  const game = await midGame(server, { development_cards: { monopoly: 1, knight: 1 } });
  await server.play(game, "red", { type: "play_monopoly", resource: "ore" });
  const page = await visit(server.linkTo(game, "red"));
  await shows(button(page, /^Knight/), "You have played this turn's one card");
  await button(page, /^City/).click({ force: true });
  await alertSays(page, "you still need 2 grain 1 ore");
});

scenario("a roll that the bank cannot pay says so", async ({ server, visit }) => {
  const resources = { brick: 19, lumber: 19, wool: 19, grain: 19, ore: 19 };
  const game = await midGame(server, { resources }, { chance: "manual" }, { blue: {}, white: {} });
  const { number } = game.state.island.hexes[9];
  await server.play(game, "red", "end_turn");
  await server.play(game, "blue", { type: "roll", dice: [Math.floor(number / 2), Math.ceil(number / 2)] });
  const page = await visit(server.linkTo(game, "blue"));
  await historySays(page, /The bank has too little \w+/);
  await shows(panel(page, "Last roll"), "The bank has too little");
});

scenario("a broken file is refused without the parser's words", async ({ visit, tolerate }) => {
  const page = await visit();
  tolerate(/status of (400|422)/);
  await chooseFile(page, '{"format": ');
  await alertSays(page, "cannot be imported");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /line|column|EOF|`/);
});

scenario("a replay that is cut off says so", async ({ server, visit }) => {
  const game = await server.create({ kind: "hase-und-igel", seed: 7 });
  await server.play(game, "one", (await server.call(`games/${game.id}/legal-moves`, { token: game.tokens.seats.one })).moves[0]);
  const replay = await (await fetch(`${server.origin}/v1/games/${game.id}/export?format=xml`)).text();
  const page = await visit();
  await chooseFile(page, replay.replace("</protocol>", ""));
  await shows(panel(page, "An unfinished game"), "The file ends before the game does");
});
