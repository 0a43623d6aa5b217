// A game with manual chance follows a real table, so the player says what the dice and cards showed.

import { h } from "../../lib/dom.js";
import { button, question, row } from "../../lib/widgets.js";
import { playerOf, resourceChoice } from "./cards.js";
import { DEVELOPMENT_CARDS } from "./development.js";
import { die } from "./dice.js";
/** @import { Move } from "../../api/types.js" */
/** @import { Table } from "../../lib/types.js" */

/**
 * @param {Table} table
 * @param {Move} move
 */
export function play(table, move) {
  const steals = move.victim && playerOf(table, move.victim).resource_count > 0;
  const needsChance = steals || move.type === "roll" || move.type === "buy_development_card";
  if (needsChance && table.game.options.chance === "manual") table.pick({ panel: "chance", move });
  else table.play(move);
}

/** @param {Table} table */
export function chancePanel(table) {
  const { move, first } = table.draft;
  const cancel = row(button("Cancel", () => table.pick({})));
  if (move.victim) {
    return question("Which card was stolen?", resourceChoice("Stolen", (stolen) => ({ choose: () => table.play({ ...move, stolen }) })), cancel);
  }
  if (move.type === "buy_development_card") {
    const cards = Object.entries(DEVELOPMENT_CARDS).map(([card, { name }]) => button(name, () => table.play({ ...move, card })));
    return question("Which card was drawn?", row(cards), cancel);
  }
  const choose = (/** @type {number} */ pips) => (first ? table.play({ ...move, dice: [first, pips] }) : table.pick({ ...table.draft, first: pips }));
  const faces = [1, 2, 3, 4, 5, 6].map((pips) => button(die(pips), () => choose(pips)));
  return question(first ? "And the second die?" : "What does the first die show?", h("div", { class: "faces" }, faces), cancel);
}
