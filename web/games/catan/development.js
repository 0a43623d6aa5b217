// Development cards: those in the hand, and what playing one asks for.

import { h } from "../../lib/dom.js";
import { at, icon } from "../../lib/drawing.js";
import { button, note, question, row } from "../../lib/widgets.js";
import { RESOURCES, SHIELD, SIGNPOST, STAR, cardBack } from "./artwork.js";
import { cardPicker, playerOf, resourceChoice, total } from "./cards.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */

/** @type {Record<string, {name: string, rule: string, art: Child}>} */
export const DEVELOPMENT_CARDS = {
  knight: { name: "Knight", rule: "Move the robber and steal", art: SHIELD },
  road_building: { name: "Road building", rule: "Two free roads", art: SIGNPOST },
  year_of_plenty: { name: "Year of plenty", rule: "Any two cards from the bank", art: RESOURCES.grain.art },
  monopoly: { name: "Monopoly", rule: "Take all of one resource", art: [-8, 0, 8].map((x) => at(x, x / 3, 0.85, cardBack("#1f7ea3"))) },
  victory_point: { name: "Victory point", rule: "Counts at once, in secret", art: STAR },
};

/** @param {Table} table */
export function developmentCards(table) {
  const { development_cards: held, new_development_cards: fresh } = playerOf(table);
  return Object.entries(held ?? {}).filter(([, count]) => count > 0).map(([card, count]) => {
    const { name, rule, art } = DEVELOPMENT_CARDS[card];
    const move = table.moves.find(({ type }) => type === `play_${card}`);
    const needsChoice = card === "monopoly" || card === "year_of_plenty";
    const isFresh = card !== "victory_point" && fresh?.[card] === count;
    return button(
      [icon(art), h("span", {}, h("strong", {}, name, count > 1 && ` ×${count}`), " ", h("small", {}, isFresh ? "Playable from your next turn" : rule))],
      () => (needsChoice ? table.pick({ panel: card }) : move && table.play(move)),
      { key: card, class: "development", disabled: !move },
    );
  });
}

/** @param {Table} table */
export function monopolyPanel(table) {
  return question("Monopoly",
    note("Everybody hands you all they have of:"),
    resourceChoice("Resource", (resource) => ({ choose: () => table.play({ type: "play_monopoly", resource }) })),
    row(button("Cancel", () => table.pick({}))));
}

/** @param {Table} table */
export function plentyPanel(table) {
  const { cards = {} } = table.draft;
  const { bank } = table.game.state;
  const due = Math.min(2, total(bank));
  return question("Year of plenty",
    cardPicker("Take", cards, (name) => total(cards) < due && (cards[name] ?? 0) < bank[name], (picked) => table.pick({ ...table.draft, cards: picked })),
    row(
      button("Take these", () => table.play({ type: "play_year_of_plenty", cards }), { class: "primary", disabled: total(cards) !== due }),
      button("Cancel", () => table.pick({})),
    ));
}
