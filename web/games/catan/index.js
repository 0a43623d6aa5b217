import { h } from "../../lib/dom.js";
import { at } from "../../lib/drawing.js";
import { nameOf } from "../../lib/seats.js";
import { SEATS, city, road, settlement } from "./artwork.js";
import { islandBoard } from "./board.js";
import { play } from "./chance.js";
import { bankStock, controls } from "./controls.js";
import { cover } from "./cover.js";
import { sendRobber } from "./robber.js";
import { standing } from "./standing.js";
import { describe, prompt } from "./words.js";
/** @import { Face, Table } from "../../lib/types.js" */

/** @type {Face["options"][number]} */
export const LAYOUT = { name: "layout", label: "Numbers", choices: [["spiral", "In a spiral"], ["random", "Shuffled"]], initial: "spiral" };

/** @type {Face} */
export const face = {
  styleSheet: new URL("style.css", import.meta.url),
  blurb: "Settle the island, trade for what you lack and mind the robber. The whole base game, for three or four.",
  cover: () =>
    cover(0.85,
      [["forest", 11, -52, -45], ["fields", 6, 52, -45], ["mountains", 10, 156, -45], ["hills", 4, -104, 45], ["pasture", 8, 0, 45], ["forest", 3, 104, 45]],
      h("g", { transform: "translate(-26 0) rotate(-30)" }, road("red")),
      h("g", { transform: "translate(130 0) rotate(30)" }, road("blue")),
      at(-52, 15, 1.2, city("red")), at(104, -15, 1.2, settlement("blue")), at(52, 75, 1.2, settlement("orange"))),
  seats: SEATS,
  options: [{ name: "points_to_win", label: "Points to win", choices: [5, 8, 10, 12, 15].map((points) => [points, String(points)]), initial: 10 }, LAYOUT],
  board,
  controls,
  reference: bankStock,
  standing,
  prompt,
  describe,
  play,
  verdict: (game) => (game.result?.scores ?? []).toSorted((one, other) => other.points - one.points)
    .map(({ seat, points }) => `${nameOf(game, seat)} ${points}`).join(" · "),
  // The seat that made an offer may move all the while, but wants to hear the answers first.
  waitsFor: ({ to_move, state }) => to_move.toSorted((one, other) => Number(one === state.current) - Number(other === state.current)),
  answersAnOffer: ({ type }) => type === "accept_trade",
};

/** @param {Table} table */
function board(table) {
  const { phase, dice } = table.game.state;
  const isForced = ["opening", "free_roads", "robber"].includes(phase);
  return islandBoard(table, {
    offered: table.moves.filter(({ type }) => isForced || type === table.draft.building),
    choose: (move) => (move.type === "move_robber" ? sendRobber(table, move.hex) : table.play(move)),
    roll: dice ? dice[0] + dice[1] : undefined,
  });
}
