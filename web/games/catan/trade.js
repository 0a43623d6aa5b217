// Trading with the bank, and offers between players.

import { h } from "../../lib/dom.js";
import { who } from "../../lib/seats.js";
import { button, note, panel, question, row } from "../../lib/widgets.js";
import { cardPicker, chips, playerOf, resourceChoice, total } from "./cards.js";
/** @import { Table } from "../../lib/types.js" */
/** @import { Answer, State } from "./types.js" */

/** @param {Table} table */
export function bankPanel(table) {
  const { give } = table.draft;
  const trades = table.moves.filter(({ type }) => type === "trade_with_bank");
  const rates = playerOf(table).trade_rates;
  return question("Trade with the bank",
    h("h3", {}, "You give"),
    resourceChoice("You give", (name) => ({
      caption: `${rates[name]}:1`,
      enabled: trades.some((trade) => trade.give === name),
      chosen: give === name,
      choose: () => table.pick({ panel: "bank", give: name }),
    })),
    h("h3", {}, "You get"),
    resourceChoice("You get", (get) => ({
      enabled: trades.some((trade) => trade.give === give && trade.get === get),
      choose: () => table.play({ type: "trade_with_bank", give, get }),
    })),
    row(button("Cancel", () => table.pick({}))));
}

/**
 * Puts together an offer or, while one is open, a counter-offer.
 * @param {Table} table
 */
export function offerPanel(table) {
  const { give = {}, get = {} } = table.draft;
  const hand = playerOf(table).resources ?? {};
  const isCounter = Boolean(table.game.state.offer);
  const send = () => table.play({ type: isCounter ? "counter_trade" : "offer_trade", give, get });
  return question(isCounter ? "Your counter-offer" : "Your offer",
    h("h3", {}, "You give"),
    cardPicker("You give", give, (name) => !get[name] && (give[name] ?? 0) < (hand[name] ?? 0), (cards) => table.pick({ ...table.draft, give: cards })),
    h("h3", {}, "You get"),
    cardPicker("You get", get, (name) => !give[name], (cards) => table.pick({ ...table.draft, get: cards })),
    row(
      button("Send the offer", send, { class: "primary", disabled: total(give) === 0 || total(get) === 0 }),
      button("Cancel", () => table.pick({})),
    ));
}

/**
 * The open offer, for everybody who looks on.
 * @param {Table} table
 */
export function openOfferPanel(table) {
  const { game, moves } = table;
  /** @type {State} */
  const { offer, current } = game.state;
  if (!offer) return null;
  const may = (/** @type {string} */ type) => moves.some((move) => move.type === type);
  const others = game.seats.filter(({ seat }) => seat !== current);
  const counter = () => table.pick({ panel: "offer", give: may("accept_trade") ? offer.get : {}, get: offer.give });
  return panel("Offer",
    h("p", {}, who(game, current), " gives ", chips(offer.give), " for ", chips(offer.get)),
    h("ul", { class: "answers" }, others.map(({ seat }) => answerLine(table, seat, offer.answers.find((answer) => answer.seat === seat)))),
    may("decline_trade") && [
      !may("accept_trade") && note("You lack the cards for this."),
      row(
        button("Accept", () => table.play({ type: "accept_trade" }), { class: "primary", disabled: !may("accept_trade") }),
        button("Decline", () => table.play({ type: "decline_trade" })),
        button("Counter", counter, { disabled: playerOf(table).resource_count === 0 }),
      ),
    ],
    may("cancel_trade") && row(button("Withdraw the offer", () => table.play({ type: "cancel_trade" }))));
}

/**
 * @param {Table} table
 * @param {string} seat
 * @param {Answer | undefined} answer
 */
function answerLine(table, seat, answer) {
  const deal = table.moves.find(({ partner }) => partner === seat);
  const words = !answer ? "is thinking…" : answer.give && answer.get && answer.answer === "countered" ? ["would give ", chips(answer.give), " for ", chips(answer.get)] : `has ${answer.answer}`;
  return h("li", { key: seat }, h("span", {}, who(table.game, seat), " ", words), deal && button("Trade", () => table.play(deal), { class: "primary" }));
}
