// The hand, and what the phase lets the player do.

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/drawing.js";
import { button, panel, row } from "../../lib/widgets.js";
import { cardBack, city, road, settlement } from "./artwork.js";
import { RESOURCE_NAMES, chips, covers, handOf, playerOf, price } from "./cards.js";
import { chancePanel, play } from "./chance.js";
import { developmentCards, monopolyPanel, plentyPanel } from "./development.js";
import { lastRoll } from "./dice.js";
import { discardPanel, victimPanel } from "./robber.js";
import { bankPanel, offerPanel, openOfferPanel } from "./trade.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */
/** @import { Cards } from "./types.js" */

/** @type {{type: string, name: string, cost: Cards, art: (seat: string) => Child}[]} */
export const PURCHASES = [
  { type: "build_road", name: "Road", cost: { brick: 1, lumber: 1 }, art: road },
  { type: "build_settlement", name: "Settlement", cost: { brick: 1, lumber: 1, wool: 1, grain: 1 }, art: settlement },
  { type: "build_city", name: "City", cost: { grain: 2, ore: 3 }, art: city },
  { type: "buy_development_card", name: "Card", cost: { wool: 1, grain: 1, ore: 1 }, art: () => cardBack("#6b58b8") },
];

/**
 * The panels that `draft.panel` can name.
 * @type {Record<string, ((table: Table) => Child) | undefined>}
 */
const PANELS = { bank: bankPanel, offer: offerPanel, victim: victimPanel, monopoly: monopolyPanel, year_of_plenty: plentyPanel, chance: chancePanel };

/** @param {Table} table */
export function controls(table) {
  const { isMyMove, draft, game } = table;
  const chosen = isMyMove && PANELS[draft.panel]?.(table);
  const due = isMyMove && game.state.phase === "discard" && discardPanel(table);
  return [handPanel(table), chosen || due || openOfferPanel(table) || turnPanel(table), developmentPanel(table), lastRoll(table)];
}

/** @param {Table} table */
function handPanel(table) {
  const resources = table.seat && playerOf(table).resources;
  return resources && panel("Your cards", handOf(resources));
}

/** @param {Table} table */
function developmentPanel(table) {
  const cards = table.seat ? developmentCards(table) : [];
  return cards.length > 0 && panel("Development cards", h("div", { class: "stack" }, cards));
}

/** @param {Table} table */
function turnPanel(table) {
  const { moves, seat, game } = table;
  if (!seat || game.result || table.past.game) return null;
  const find = (/** @type {string} */ type) => moves.find((move) => move.type === type);
  const [roll, end] = [find("roll"), find("end_turn")];
  return h("section", { key: "turn", class: "panel", "aria-label": "Your turn" },
    roll && button("Roll the dice", () => play(table, roll), { class: "primary wide" }),
    h("div", { key: "purchases", class: "purchases" }, PURCHASES.map((purchase) => purchaseButton(table, seat, purchase))),
    end && row(
      button("Bank", () => table.pick({ panel: "bank" }), { disabled: !find("trade_with_bank") }),
      button("Offer", () => table.pick({ panel: "offer" }), { disabled: playerOf(table).resource_count === 0 }),
      button("End turn", () => table.play(end), { class: "primary" }),
    ));
}

/**
 * @param {Table} table
 * @param {string} seat
 * @param {PURCHASES[number]} purchase
 */
function purchaseButton(table, seat, { type, name, cost, art }) {
  const isMain = table.isMyMove && table.game.state.phase === "main";
  const move = isMain && table.moves.find((each) => each.type === type);
  const isPiece = type !== "buy_development_card";
  const isChosen = table.draft.building === type;
  const isBlocked = isMain && !move && covers(playerOf(table).resources ?? {}, cost);
  const choose = () => (isPiece ? table.pick(isChosen ? {} : { building: type }) : move && play(table, move));
  const obstacle = h("small", {}, isPiece ? "No place or piece" : "None left");
  return button([icon(art(seat)), h("span", {}, h("strong", {}, name), isBlocked ? obstacle : price(cost))], choose, {
    key: type, disabled: !move, "aria-pressed": isPiece ? isChosen : undefined,
  });
}

/** @param {Table} table */
export function bankStock({ game: { state } }) {
  const lacking = RESOURCE_NAMES.filter((name) => !state.bank[name]);
  return h("details", { class: "panel" },
    h("summary", {}, "The bank"),
    h("p", {}, chips(state.bank)),
    lacking.length > 0 && h("p", {}, `It is out of ${lacking.join(" and ")}.`),
    h("p", {}, `Development cards left: ${state.development_cards_left}`));
}
