// Moves in words.

import { who } from "../../lib/seats.js";
import { counted, listed } from "../../lib/words.js";
import { chips, playerOf, total } from "./cards.js";
import { DEVELOPMENT_CARDS } from "./development.js";
import { payees } from "./dice.js";
import { hexName } from "./land.js";
/** @import { Entry, Move } from "../../api/types.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */

/** @type {Record<string, string>} */
const PLAIN = {
  build_road: "builds a road",
  build_city: "builds a city",
  play_knight: "plays a knight",
  play_road_building: "plays road building",
  accept_trade: "accepts the offer",
  decline_trade: "declines the offer",
  cancel_trade: "withdraws the offer",
  end_turn: "ends the turn",
  end_opening: "ends the opening",
};

/**
 * @param {Table} table
 * @param {Move} move
 * @param {Entry} [entry] None for a move that is yet to be made. Its outcome lacks what the viewer may not see
 * @returns {Child}
 */
export function describe({ game }, move, entry) {
  /** @type {any} */
  const outcome = entry?.outcome;
  const paid = payees(outcome?.yields);
  switch (move.type) {
    case "roll":
      if (!outcome) return "rolls the dice";
      return [`rolls ${outcome.dice[0] + outcome.dice[1]}`, paid.length > 0 && [": ", listed(paid.map(([seat, cards]) => [who(game, seat), " gets ", chips(cards)]))]];
    case "build_settlement":
      return ["builds a settlement", paid.map(([, cards]) => [" and gets ", chips(cards)])];
    case "buy_development_card":
      return ["buys a development card", outcome?.card && `: ${DEVELOPMENT_CARDS[outcome.card].name}`];
    case "discard":
      return ["discards ", chips(move.cards)];
    case "move_robber":
      return [
        `moves the robber to the ${hexName(game.state.island.hexes[move.hex])}`,
        move.victim && [" and robs ", who(game, move.victim), outcome?.stolen && [" of ", chips({ [outcome.stolen]: 1 })]],
      ];
    case "play_year_of_plenty":
      return ["plays a year of plenty for ", chips(move.cards)];
    case "play_monopoly":
      return [`plays a monopoly on ${move.resource}`, outcome?.taken && ` and takes ${counted(cardsIn(outcome.taken), "card")}`];
    case "trade_with_bank":
      return [`trades ${move.give} with the bank for `, chips({ [move.get]: 1 })];
    case "offer_trade":
      return ["offers ", chips(move.give), " for ", chips(move.get)];
    case "counter_trade":
      return ["counters with ", chips(move.give), " for ", chips(move.get)];
    case "confirm_trade":
      return ["trades with ", who(game, move.partner)];
    default:
      return PLAIN[move.type];
  }
}

/** @param {Record<string, Record<string, number>>} bySeat */
const cardsIn = (bySeat) => Object.values(bySeat).reduce((sum, cards) => sum + total(cards), 0);

/** @param {Table} table */
export function prompt(table) {
  const { phase, current } = table.game.state;
  const building = table.draft.building ?? (phase === "opening" && table.moves[0].type);
  if (building) return `place a ${building.replace("build_", "")}`;
  /** @type {Record<string, string>} */
  const prompts = {
    roll: "roll the dice",
    discard: `discard ${playerOf(table).must_discard} cards`,
    robber: "move the robber",
    free_roads: "place a free road",
    trade: current === table.seat ? "pick a partner, or withdraw" : "answer the offer",
    main: "build, trade or end turn",
  };
  return prompts[phase];
}
