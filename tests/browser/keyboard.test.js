import assert from "node:assert/strict";
import { midGame } from "./support/catan.js";
import { scenario } from "./support/scenario.js";
import { button, historySays, panel, reaches, statusSays } from "./support/screen.js";

const focusedName = async (page) => (await page.locator(":focus").getAttribute("aria-label")) ?? "";

async function tabToAndPress(control) {
  const { keyboard } = control.page();
  for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
    assert(presses < 60, `Tab does not reach ${control}`);
    await keyboard.press("Tab");
  }
  await keyboard.press("Enter");
}

scenario("a game of Catan is started and played with the keyboard alone", async ({ visit }) => {
  const page = await visit();
  await tabToAndPress(button(panel(page, "Catan"), "Play against bots"));
  await tabToAndPress(button(page, "Start"));
  await tabToAndPress(button(page, /^Settlement on corner 0:/));
  await reaches(page, 1);
  assert.match(await focusedName(page), /^Road from corner 0/);
  await page.keyboard.press("Space");

  await statusSays(page, "place a settlement");
  await reaches(page, 14);
  const first = await focusedName(page);
  assert.match(first, /^Settlement on/);
  await page.keyboard.press("ArrowDown");
  assert.match(await focusedName(page), /^Settlement on/);
  assert.notEqual(await focusedName(page), first);
  await page.keyboard.press("Enter");
  await reaches(page, 15);
  await page.keyboard.press("Enter");
  await reaches(page, 16);

  await tabToAndPress(button(page, "Roll the dice"));
  await historySays(page, "Red rolls");
});

scenario("the keyboard goes from a market on the track to its cards", async ({ server, visit }) => {
  const game = await server.create({ kind: "hase-und-igel", seed: 7 });
  const page = await visit(server.linkTo(game, "one"));
  await tabToAndPress(button(page, /^Advance to field \d+, Market/));
  await page.keyboard.press("Enter");
  await historySays(page, /Blue hare advances \d+ fields? and buys/);
});

scenario("Escape closes an offer and a placement", async ({ server, visit }) => {
  const page = await visit(server.linkTo(await midGame(server, { resources: { brick: 1, lumber: 1 } }), "red"));
  for (const [opener, opened] of [["Offer", panel(page, "Your offer")], [/^Road /, button(page, /^Road from/).first()]]) {
    await tabToAndPress(button(page, opener));
    await opened.waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await opened.count(), 0);
    assert.equal(await focusedName(page), "Controls");
  }
});

scenario("the focus stays on Card after buying the last that one can pay", async ({ server, visit }) => {
  const page = await visit(server.linkTo(await midGame(server, { resources: { wool: 1, grain: 1, ore: 1 } }), "red"));
  await tabToAndPress(button(page, /^Card/));
  await reaches(page, 1);
  assert(await button(page, /^Card/).evaluate((card) => card === document.activeElement));
});
