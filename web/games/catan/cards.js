// Resource cards: in a sentence, in the hand, and to pick from.

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/drawing.js";
import { button } from "../../lib/widgets.js";
import { RESOURCES } from "./artwork.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */
/** @import { Cards, Player } from "./types.js" */

export const RESOURCE_NAMES = Object.keys(RESOURCES);

/** @param {Cards} cards */
export const total = (cards) => Object.values(cards).reduce((sum, count) => sum + count, 0);

/** @type {(hand: Cards, price: Cards) => boolean} */
export const covers = (hand, price) => Object.entries(price).every(([name, count]) => (hand[name] ?? 0) >= count);

/** @type {(table: Table, seat?: string | null) => Player} */
export const playerOf = (table, seat = table.seat) => table.game.state.players.find((/** @type {Player} */ player) => player.seat === seat);

/** @param {string} resource */
const tinted = (resource) => ({ "--ground": RESOURCES[resource].ground });

/**
 * "2 wool" and so on, each with its picture.
 * @param {Cards} cards
 */
export const chips = (cards) =>
  RESOURCE_NAMES.filter((name) => cards[name] > 0).map((name, index) => [
    index > 0 && " ",
    h("span", { class: "chip", style: tinted(name) }, icon(RESOURCES[name].art), `${cards[name]} ${name}`),
  ]);

/**
 * One small picture for each card.
 * @param {Cards} cards
 */
export const price = (cards) =>
  h("span", { class: "price" }, Object.entries(cards).map(([name, count]) =>
    Array.from({ length: count }, () => h("span", { style: tinted(name), title: name }, icon(RESOURCES[name].art, name)))));

/** @type {(resource: string, caption: Child) => Child} */
const cardFace = (resource, caption) => [icon(RESOURCES[resource].art), h("small", {}, resource), " ", h("strong", {}, caption)];

/** @param {Cards} cards */
export const handOf = (cards) =>
  h("ul", { class: "resources" }, RESOURCE_NAMES.map((name) =>
    h("li", { class: cards[name] ? "resource" : "resource none", style: tinted(name) }, cardFace(name, cards[name] ?? 0))));

/**
 * One button for each resource.
 * @param {string} label
 * @param {(resource: string) => {choose: () => unknown, enabled?: boolean, chosen?: boolean, caption?: Child}} describe
 */
export const resourceChoice = (label, describe) =>
  h("div", { key: label, class: "resources small", role: "group", "aria-label": label }, RESOURCE_NAMES.map((name) => {
    const { choose, enabled = true, chosen, caption } = describe(name);
    return button(cardFace(name, caption), choose, { class: "resource", style: tinted(name), disabled: !enabled, "aria-pressed": chosen });
  }));

/**
 * Picks a set of cards: a click on a card adds one, and the button below takes it back.
 * @param {string} label
 * @param {Cards} picked
 * @param {(resource: string) => boolean} mayAdd
 * @param {(picked: Cards) => unknown} change
 */
export function cardPicker(label, picked, mayAdd, change) {
  /** @type {(name: string, step: number) => () => unknown} */
  const add = (name, step) => () => {
    const counts = Object.entries({ ...picked, [name]: (picked[name] ?? 0) + step });
    return change(Object.fromEntries(counts.filter(([, count]) => count > 0)));
  };
  return h("div", { key: label, class: "resources small", role: "group", "aria-label": label }, RESOURCE_NAMES.map((name) =>
    h("div", { class: picked[name] ? "picker picked" : "picker" },
      button(cardFace(name, picked[name] ?? 0), add(name, 1), {
        class: "resource", style: tinted(name), disabled: !mayAdd(name), "aria-label": `More ${name}, now ${picked[name] ?? 0}`,
      }),
      button("−", add(name, -1), { disabled: !picked[name], "aria-label": `Less ${name}` }))));
}
