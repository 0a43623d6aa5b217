// A seat's line on the scoreboard.

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/drawing.js";
import { SHIELD, SIGNPOST, STAR, cardBack } from "./artwork.js";
import { chips, playerOf } from "./cards.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */

/** @type {(name: string, art: Child, value: number) => Child} */
export const stat = (name, art, value) => h("span", { title: name }, icon(art, name), value);

/** @type {(points: number, goal?: number) => Child} */
export const pointsStat = (points, goal) =>
  h("span", { class: "points", title: "Points" }, icon(STAR, "Points"), points, goal && h("small", {}, `/${goal}`));

/**
 * @param {Table} table
 * @param {string} seat
 */
export function standing(table, seat) {
  const { longest_road_holder, largest_army_holder } = table.game.state;
  const player = playerOf(table, seat);
  const awards = [longest_road_holder === seat && "Longest Road", largest_army_holder === seat && "Largest Army"].filter(Boolean);
  return [
    h("div", { class: "stats" },
      pointsStat(player.points, table.game.options.points_to_win),
      stat("Resource cards", cardBack("#1f7ea3"), player.resource_count),
      stat("Development cards", cardBack("#6b58b8"), player.development_card_count),
      stat("Knights played", SHIELD, player.knights),
      stat("Length of road", SIGNPOST, player.longest_road)),
    awards.length > 0 && h("p", { class: "awards" }, awards.map((award) => h("span", { class: "tag due" }, award))),
    // An owner sees all hands, and so does everybody once the game is over.
    seat !== table.seat && player.resources && h("p", { class: "awards" }, chips(player.resources)),
  ];
}
