// Whose cards show when several people play at one device.

import assert from "node:assert/strict";
import { handOn, midGame } from "./support/catan.js";
import { scenario } from "./support/scenario.js";
import { button, historySays, panel, play, player, reaches, stat, statusSays, visitSeats } from "./support/screen.js";

const ALL = ["red", "blue", "white"];
const textOn = (page) => page.locator("main").innerText();

scenario("opened by seat links, a private table shows no hand, secret point, drawn or stolen card while it is passed on", async (world) => {
  const { server } = world;
  const red = { resources: { brick: 4, wool: 1, grain: 1, ore: 1 }, development_cards: { knight: 1, victory_point: 1 } };
  const game = await midGame(server, red, { chance: "manual" }, { private: true });
  await server.play(game, "red", { type: "buy_development_card", card: "monopoly" }, "play_knight", { type: "move_robber", hex: 9, victim: "blue", stolen: "ore" }, "end_turn");
  const page = await visitSeats(world, game, ALL);

  async function assertRedIsCovered() {
    await historySays(page, "buys a development card");
    assert.doesNotMatch(await player(page, "Red").innerText(), /brick/);
    assert.equal(await stat(page, "Red", "Points"), "1");
    assert.doesNotMatch(await textOn(page), /Monopoly/);
  }
  await button(page, "Show the cards of Blue").waitFor();
  await assertRedIsCovered();
  assert.doesNotMatch(await page.getByRole("log").innerText(), /1 ore/);
  await button(page, "Step back").click();
  await statusSays(page, "Looking back");
  await assertRedIsCovered();

  await button(page, "Back to now").click();
  await button(page, "Show the cards of Blue").click();
  assert.equal((await panel(page, "Your cards").waitFor().then(() => handOn(page))).ore, 1);
  await assertRedIsCovered();
});

scenario("a hand is covered as soon as its turn ends, also while another seat plays in between", async (world) => {
  const game = await midGame(world.server, { resources: { brick: 4 } });
  const page = await visitSeats(world, game, ["red", "white"]);
  await button(page, "Show the cards of Red").click();
  await play(button(page, "End turn"));
  assert.equal(await panel(page, "Your cards").count(), 0);
  assert.doesNotMatch(await textOn(page), /4 brick/);
});

scenario("looking back keeps no hand open into the next person's turn", async (world) => {
  const { server } = world;
  const game = await midGame(server, { resources: { brick: 4, lumber: 1 } }, { chance: "manual" });
  await server.play(game, "red", { type: "build_road", path: [3, 4] });
  const page = await visitSeats(world, game, ["white", "red"]);
  await button(page, "Show the cards of Red").click();
  await panel(page, "Your cards").waitFor();
  await button(page, "Step back").click();
  await statusSays(page, "step 0 of 1");

  await server.play(game, "red", "end_turn");
  await server.play(game, "blue", { type: "roll", dice: [1, 1] }, "end_turn");
  await statusSays(page, "step 0 of 4");
  assert.equal(await panel(page, "Your cards").count(), 0);
  assert.doesNotMatch(await textOn(page), /4 brick/);
});

scenario("thief and victim are told which card was stolen, and the third is not", async (world) => {
  const game = await midGame(world.server, { development_cards: { knight: 1 } }, { chance: "manual" });
  await world.server.play(game, "red", "play_knight", { type: "move_robber", hex: 9, victim: "blue", stolen: "ore" });
  const page = await visitSeats(world, game, ["white", "red", "blue"]);
  await button(page, "Show the cards of Red").click();
  await historySays(page, "robs Blue of 1 ore");
  await play(button(page, "End turn"));
  await button(page, "Show the cards of Blue").click();
  await historySays(page, "robs Blue of 1 ore");

  await world.server.play(game, "blue", { type: "roll", dice: [1, 1] }, "end_turn");
  await reaches(page, 5);
  await button(page, "Show the cards of White").click();
  await panel(page, "Your cards").waitFor();
  await historySays(page, "robs Blue.");
});
