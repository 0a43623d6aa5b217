// One gesture makes one move, and none is lost.

import assert from "node:assert/strict";
import { cornerOn, handOn, midGame } from "./support/catan.js";
import { race } from "./support/race.js";
import { LOST_CONNECTION, refusedWith, scenario } from "./support/scenario.js";
import {
  alertSays, button, centreOf, doubleClick, historySays, holdBack, panel, play, player, reaches, shows, statusSays, stopClock, versionOn, visitSeats,
} from "./support/screen.js";

const RICH = { resources: { brick: 2, lumber: 2, wool: 3, grain: 5, ore: 3 } };
const OFFER = { type: "offer_trade", give: { brick: 1 }, get: { ore: 1 } };
const BOTH_HAVE_ORE = { white: { resources: { ore: 1 } } };

scenario("a double click on Trade only trades", async ({ server, visit }) => {
  const game = await midGame(server, RICH, {}, BOTH_HAVE_ORE);
  const page = await visit(server.linkTo(game, "red"));
  await server.play(game, "red", OFFER);
  await server.play(game, "blue", "decline_trade");
  await server.play(game, "white", "accept_trade");
  await reaches(page, 3);
  await doubleClick(button(page, "Trade"), () => reaches(page, 4));
  assert.equal(await versionOn(page), 4);
  assert.match(await page.getByRole("status").innerText(), /build, trade or end turn/);
});

scenario("a double click on Card buys one, says so, and a later click buys another", async ({ server, visit }) => {
  const page = await visit(server.linkTo(await midGame(server, RICH), "red"));
  await doubleClick(button(page, /^Card/), () => reaches(page, 1));
  assert.equal(await versionOn(page), 1);
  await alertSays(page, "did not count");
  await page.clock.resume();
  await play(button(page, /^Card/));
});

scenario("a double click on a die's face records one die", async ({ server, visit }) => {
  const game = await midGame(server, {}, { chance: "manual" });
  await server.play(game, "red", "end_turn");
  const page = await visit(server.linkTo(game, "blue"));
  await button(page, "Roll the dice").click();
  await doubleClick(button(page, "3"), () => panel(page, /second die/).waitFor());
  assert.equal(await versionOn(page), 1);
});

scenario("a double click on showing the cards does nothing more", async (world) => {
  const game = await midGame(world.server, {});
  await world.server.play(game, "red", "end_turn");
  const page = await visitSeats(world, game, ["red", "blue", "white"], { viewport: { width: 390, height: 844 } });
  await doubleClick(button(page, "Show the cards of Blue"), () => button(page, "Roll the dice").waitFor());
  assert.equal(await versionOn(page), 1);
  await alertSays(page, "did not count");
});

scenario("a double click at one screen takes carrots for one hare, and so does a held key", async (world) => {
  const page = await visitSeats(world, await race(world.server, {}, { position: 1 }, { position: 2 }), ["one", "two"]);
  await doubleClick(button(page, "Take 10 carrots"), () => reaches(page, 1));
  assert.equal(await versionOn(page), 1);

  await button(page, /^Advance to field 3,/).focus();
  await page.keyboard.down("Enter");
  await reaches(page, 2);
  await page.keyboard.down("Enter");
  await reaches(page, 2);
  assert.equal(await versionOn(page), 2);
});

scenario("a button that appears under the resting pointer takes no click at first", async ({ server, visit }) => {
  const game = await race(server, {}, { position: 1 }, { position: 2 });
  const page = await visit(server.linkTo(game, "one"));
  const spot = await centreOf(button(page, "Take 10 carrots"));
  await play(button(page, "Take 10 carrots"));
  await stopClock(page);
  await server.play(game, "two", { type: "exchange_carrots", amount: 10 });
  await reaches(page, 2);
  await page.mouse.click(...spot);
  await reaches(page, 2);
  assert.equal(await versionOn(page), 2);
});

scenario("a tap while the last move is on its way is not dropped in silence", async ({ server, visit }) => {
  const game = await server.create({ kind: "catan-island", seed: 7 });
  const page = await visit(server.linkTo(game, "red"));
  const release = await holdBack(page, "**/moves");
  await button(page, /^Settlement on corner 9:/).click();
  await page.mouse.click(...(await cornerOn(page, server, game, 44)));
  await alertSays(page, "still on its way");
  release();
  await reaches(page, 1);
});

scenario("two who accept an offer at the same moment both count", async ({ server, visit, tolerate }) => {
  const game = await midGame(server, RICH, {}, BOTH_HAVE_ORE);
  await server.play(game, "red", OFFER);
  const page = await visit(server.linkTo(game, "blue"));
  tolerate(refusedWith(412));
  const release = await holdBack(page, "**/moves");
  await button(page, "Accept").click();
  await server.play(game, "white", "accept_trade");
  release();
  await historySays(page, "Blue accepts the offer");
  assert.equal(await page.getByRole("alert").count(), 0);
});

scenario("accepting does not carry over to another offer", async ({ server, visit, tolerate }) => {
  const game = await midGame(server, RICH);
  await server.play(game, "red", OFFER);
  const page = await visit(server.linkTo(game, "blue"));
  tolerate(refusedWith(412));
  const release = await holdBack(page, "**/moves");
  await button(page, "Accept").click();
  await server.play(game, "red", "cancel_trade", { ...OFFER, get: { ore: 2 } });
  release();
  await alertSays(page, "The game has moved on");
  await reaches(page, 3);
  assert.equal(await versionOn(page), 3);
  assert.equal((await handOn(page)).ore, 2);
});

scenario("a lost answer to Join costs no seat, even if the table has filled up and the page was reloaded", async ({ server, visit, tolerate }) => {
  const game = await server.create({ kind: "hase-und-igel", seats: [{ open: true }, { name: "Ada" }] });
  const page = await visit(`${server.origin}/#/games/${game.id}`);
  tolerate(LOST_CONNECTION);
  await page.route("**/join", (route) => route.fetch().then(() => route.abort()).catch(() => {}));
  await page.getByLabel("Your name").fill("Ben");
  await button(page, "Join the game").click();
  await historySays(page, "Ben takes a seat");
  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "wait" });

  await page.goto(`${server.origin}/#/games/${game.id}`);
  await button(page, "Join the game").click();
  await shows(player(page, "Ben"), "you");
  await statusSays(page, "Your move");
});

scenario("a lost answer to Start makes one game", async ({ server, visit, tolerate }) => {
  const page = await visit();
  tolerate(LOST_CONNECTION);
  await page.route("**/v1/games", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(panel(page, "Hase und Igel"), "At one screen").click();
  await button(page, "Start").click();
  await reaches(page, 0);
  assert.equal((await server.call("games")).games.length, 1);
});
