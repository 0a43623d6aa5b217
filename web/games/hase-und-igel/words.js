// Moves and results in words.

import { counted, listed } from "../../lib/words.js";
import { nameOf } from "../../lib/seats.js";
import { CARDS } from "./artwork.js";
import { endsWithPurchase } from "./purchases.js";
/** @import { Entry, Game, Move } from "../../api/types.js" */
/** @import { Table } from "../../lib/types.js" */

/**
 * @param {Table} table
 * @param {Move} move
 * @param {Entry} [entry]
 */
export function describe(table, move, entry) {
  const { type, distance, cards = [], amount } = move;
  if (type === "fall_back") return "falls back to a hedgehog";
  if (type === "eat_salad") return "eats a salad";
  if (type === "exchange_carrots") return `${amount > 0 ? "takes" : "gives"} ${Math.abs(amount)} carrots`;
  const names = cards.map((/** @type {string} */ card) => `“${CARDS[card].name}”`);
  const bought = endsWithPurchase(table, move, entry) && names.pop();
  const deeds = [`advances ${counted(distance, "field")}`, names.length > 0 && `plays ${names.join(", then ")}`, bought && `buys ${bought}`];
  return listed(deeds.filter(Boolean));
}

/**
 * The result's own `detail` is German, for the contest's tools.
 * @param {Game} game
 */
export function verdict(game) {
  const winner = game.result?.winner;
  if (!winner) return "Neither hare is ahead.";
  const loser = nameOf(game, winner === "one" ? "two" : "one");
  /** @type {Record<string, string>} */
  const reasons = {
    reached_goal: "First in the goal.",
    further_ahead: "Further ahead when the race ended.",
    fewer_carrots: "Level on the track, but with fewer carrots left.",
    resigned: `${loser} has resigned.`,
    timeout: `${loser} ran out of time.`,
    rule_violation: `${loser} broke a rule.`,
    disconnected: `${loser} has left.`,
  };
  return reasons[game.result?.reason ?? ""] ?? "";
}
