// The moves that are not a click on the track, and the cards of an advance.

import { h } from "../../lib/dom.js";
import { dot, icon } from "../../lib/drawing.js";
import { button, note, panel, question, row } from "../../lib/widgets.js";
import { counted, listed } from "../../lib/words.js";
import { CARDS, CARROT, FIELDS, HEDGEHOG, SALAD } from "./artwork.js";
import { advancesWith, fieldAfter, haresFrom } from "./race.js";
/** @import { Move } from "../../api/types.js" */
/** @import { Table } from "../../lib/types.js" */

export const LEGEND = h("details", { class: "panel legend", open: true },
  h("summary", {}, "The fields"),
  h("ul", {}, Object.values(FIELDS).map(({ name, ground, art, rule }) =>
    rule && h("li", { style: { "--ground": ground } }, icon(art), h("span", {}, h("strong", {}, name), " ", rule)))));

/**
 * Plays the advance once its cards are complete, and otherwise asks for the next one.
 * @param {Table} table
 * @param {Move[]} candidates
 * @param {string[]} cards
 */
export function advance(table, candidates, cards) {
  const complete = candidates.find((move) => move.cards.length === cards.length);
  if (complete) table.play(complete);
  else table.pick({ distance: candidates[0].distance, cards });
}

/** @param {Table} table */
export const controls = (table) => table.isMyMove && (table.draft.cards ? cardChoice(table) : otherMoves(table));

/** @param {Table} table */
function cardChoice(table) {
  const { state } = table.game;
  /** @type {Record<string, any> & {cards?: string[]}} */
  const { distance, cards = [] } = table.draft;
  const field = fieldAfter(state, table.seat, distance, cards);
  const isMarket = state.board[field] === "market";
  const choices = new Set(advancesWith(table.moves, distance, cards).map((move) => move.cards[cards.length]));
  const choice = (/** @type {string} */ card) => {
    const { name, art, rule } = CARDS[card];
    const choose = () => advance(table, advancesWith(table.moves, distance, [...cards, card]), [...cards, card]);
    return button([icon(art), h("strong", {}, name), h("small", {}, rule)], choose, { key: `${cards} ${card}`, class: "card" });
  };
  return question(
    isMarket ? "Buy a card" : "Play a card",
    note(
      cards.length > 0 && ["After ", listed(cards.map((card) => `“${CARDS[card].name}”`)), ": "],
      isMarket ? `The market on field ${field} sells one for 10 carrots.` : `The hare on field ${field} asks for one.`,
    ),
    h("div", { class: "hare-cards" }, [...choices].map(choice)),
    row(button("Cancel", () => table.pick({}))),
  );
}

/** @param {Table} table */
function otherMoves(table) {
  const buttons = table.moves.filter(({ type }) => type !== "advance").map((move) => {
    const [art, text] =
      move.type === "eat_salad" ? [SALAD, "Eat a salad"]
      : move.type === "fall_back" ? [[dot(0, 0, 22, FIELDS.hedgehog.ground), HEDGEHOG], "Fall back to the hedgehog"]
      : [CARROT, move.amount > 0 ? "Take 10 carrots" : "Give 10 carrots"];
    return button([icon(art), text], () => table.play(move), { key: text, class: table.moves.length === 1 ? "primary" : "" });
  });
  const canAdvance = table.moves.some(({ type }) => type === "advance");
  const [{ carrots }] = haresFrom(table.game.state, table.seat);
  const advice = `Choose a ringed field. Its badge is the cost, and you have ${counted(carrots, "carrot")}.`;
  return panel("Your move", canAdvance && note(advice), h("div", { class: "stack" }, buttons));
}
