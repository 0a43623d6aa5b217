import { h } from "../../lib/dom.js";
import { at, dot, icon, line, outline, shape } from "../../lib/drawing.js";
import { CARDS, CARROT, FIELDS, SALAD, SEATS, TREE } from "./artwork.js";
import { board } from "./board.js";
import { LEGEND, controls } from "./controls.js";
import { fetchStart } from "./purchases.js";
import { haresFrom } from "./race.js";
import { describe, verdict } from "./words.js";
/** @import { Table } from "../../lib/types.js" */

const ROUNDS = 30;

/** @type {import("../../lib/types.js").Face} */
export const face = {
  styleSheet: new URL("style.css", import.meta.url),
  blurb: "A race for two without dice. Running fast costs carrots, and you must arrive with almost none.",
  cover,
  seats: SEATS,
  options: [],
  board,
  controls,
  reference: () => LEGEND,
  standing,
  prompt: ({ game, moves }) =>
    moves[0].type === "eat_salad" ? "eat your salad" : `round ${Math.floor(game.state.turn / 2) + 1} of ${ROUNDS}`,
  describe,
  verdict,
  prepare: fetchStart,
};

/**
 * @param {Table} table
 * @param {string} seat
 */
function standing({ game }, seat) {
  const [{ carrots, salads, position, cards }] = haresFrom(game.state, seat);
  return [
    h("div", { class: "stats stock" },
      h("span", { title: "Carrots" }, icon(CARROT, "Carrots"), carrots),
      h("span", { title: "Salads" }, icon(SALAD, "Salads"), salads),
      h("small", {}, `Field ${position}`)),
    cards.length > 0 && h("div", { class: "held" }, cards.map((card) => h("span", {}, icon(CARDS[card].art), CARDS[card].name))),
  ];
}

function cover() {
  const stops = /** @type {const} */ ([["carrots", 34, 128], ["hare", 92, 120], ["salad", 150, 122], ["hedgehog", 208, 126], ["market", 266, 118], ["goal", 322, 100]]);
  return h("svg", { class: "cover", viewBox: "0 0 360 170", "aria-hidden": true },
    shape("M0 0H360V170H0Z", "#bfe3f0"),
    dot(305, 30, 18, "#ffe488"),
    shape("M0 70Q90 20 190 62T360 52V170H0Z", "#9bcd78"),
    at(40, 48, 1.3, TREE), at(205, 52, 1, TREE),
    shape("M0 92Q120 62 220 84T360 66V170H0Z", "#6fae58"),
    line("M-10 138Q70 114 150 122T322 100", "#e9d5a1", 50),
    stops.map(([kind, x, y]) => at(x, y, 1, dot(0, 0, 22, FIELDS[kind].ground, outline("#fff", 2)), at(0, 0, 0.8, FIELDS[kind].art))),
    at(100, 74, 1.6, SEATS.two.emblem), at(258, 68, 1.6, SEATS.one.emblem));
}
