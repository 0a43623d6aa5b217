// What a 7 brings: discarding, and choosing whom to rob.

import { h } from "../../lib/dom.js";
import { who } from "../../lib/seats.js";
import { button, note, question, row } from "../../lib/widgets.js";
import { counted } from "../../lib/words.js";
import { cardPicker, playerOf, total } from "./cards.js";
import { play } from "./chance.js";
/** @import { Table } from "../../lib/types.js" */

/** @param {Table} table */
export function discardPanel(table) {
  const { resources, must_discard: due } = playerOf(table);
  const { cards = {} } = table.draft;
  const mayAdd = (/** @type {string} */ name) => total(cards) < due && (cards[name] ?? 0) < (resources?.[name] ?? 0);
  return question("Discard",
    note(`The robber takes half of a large hand. You have picked ${total(cards)} of ${due}.`),
    cardPicker("Cards to discard", cards, mayAdd, (picked) => table.pick({ cards: picked })),
    row(button(`Discard ${due} cards`, () => table.play({ type: "discard", cards }), { class: "primary", disabled: total(cards) !== due })));
}

/** @type {(table: Table, hex: number) => import("../../api/types.js").Move[]} */
const robberies = ({ moves }, hex) => moves.filter((move) => move.hex === hex);

/**
 * Asks for the victim only if the choice matters.
 * @param {Table} table
 * @param {number} hex
 */
export function sendRobber(table, hex) {
  const all = robberies(table, hex);
  const worthwhile = all.filter(({ victim }) => victim && playerOf(table, victim).resource_count > 0);
  if (worthwhile.length > 0 && all.length > 1) table.pick({ panel: "victim", hex });
  else play(table, all[0]);
}

/** @param {Table} table */
export function victimPanel(table) {
  const choices = robberies(table, table.draft.hex).map((move) =>
    button([who(table.game, move.victim), ` with ${counted(playerOf(table, move.victim).resource_count, "card")}`], () => play(table, move)));
  return question("Steal from", h("div", { class: "stack" }, choices), row(button("Cancel", () => table.pick({}))));
}
