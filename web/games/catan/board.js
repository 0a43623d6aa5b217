// The island with its pieces, and the places that can be chosen.

import { h } from "../../lib/dom.js";
import { at, dot, oval, piece, shape } from "../../lib/drawing.js";
import { ring, target } from "../../lib/targets.js";
import { ROBBER, city, road, settlement } from "./artwork.js";
import { dieFace } from "./dice.js";
import { FRAME, TOKEN_Y, between, hexName, hexagon, land, scaled } from "./land.js";
/** @import { Move } from "../../api/types.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Table } from "../../lib/types.js" */
/** @import { Graph, Island, State } from "./types.js" */

/** @param {Move} move */
const placeOf = ({ type, intersection, path, hex }) => `${type} ${intersection ?? path ?? hex}`;

/**
 * @param {Table} table
 * @param {object} marks
 * @param {Move[]} marks.offered The moves whose places can be chosen.
 * @param {(move: Move) => unknown} marks.choose
 * @param {number | undefined} marks.roll The hexes that pay for it light up.
 */
export function islandBoard({ game, board: graph, hint }, { offered, choose, roll }) {
  /** @type {Island} */
  const { robber, roads, buildings } = game.state.island;
  /** @type {Partial<State>} */
  const { dice, turn } = game.state;
  /** @type {Graph} */
  const { hexes, intersections } = graph;
  const paying = hexes.filter(({ id, number }) => number === roll && id !== robber);
  const lair = scaled(hexes[robber]);
  const newest = game.last?.move && placeOf(game.last.move);
  /** @type {(place: string, content: Child) => Child} */
  const built = (place, content) => h("g", { key: place, class: place === newest ? "built newest" : "built" }, content);
  const places = new Map(offered.map((move) => [placeOf(move), move]));
  if (hint && hint.type in TARGETS) places.set(placeOf(hint), hint);

  return h("svg", { class: "board", viewBox: Object.values(FRAME).join(" "), role: "group", "aria-label": "The island" },
    land(graph),
    h("g", { key: "pieces", class: "pieces" },
      h("g", {}, paying.map(scaled).map(({ x, y }) => at(x, y, 1, shape(hexagon(53), "none", { class: "paying" }), dot(0, TOKEN_Y, 24, "none", { class: "paying halo" })))),
      piece("robber", lair, shape(hexagon(55), "#0004"), oval(-27, 17, 15, 5, "#0005"), at(-27, -5, 1.15, ROBBER)),
      dice && h("g", { key: `dice ${turn}`, "aria-hidden": true }, dice.map((pips, place) => at(-284 + 46 * place, -262 + 8 * place, 1, h("g", { class: "thrown" }, dieFace(pips))))),
      roads.map(({ path, seat }) => built(placeOf({ type: "build_road", path }), onPath(graph, path, road(seat)))),
      buildings.map(({ intersection, seat, city: isCity }) => {
        const { x, y } = scaled(intersections[intersection]);
        const place = placeOf({ type: isCity ? "build_city" : "build_settlement", intersection });
        return built(place, at(x, y, 1.1, (isCity ? city : settlement)(seat)));
      })),
    h("g", { key: "targets" }, [...places.values()].map((move) => TARGETS[move.type]?.(graph, move, move === hint, () => choose(move)))));
}

/** @type {(graph: Graph, path: number[], content: Child) => Child} */
function onPath({ intersections }, path, content) {
  const [one, other] = path.map((end) => scaled(intersections[end]));
  const { x, y } = between(one, other);
  const degrees = (Math.atan2(other.y - one.y, other.x - one.x) * 180) / Math.PI;
  return h("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, content);
}

/** @typedef {(graph: Graph, move: Move, isMarked: boolean, choose: () => unknown) => Child} Target */

/** @type {(what: string, radius: number) => Target} */
const onIntersection = (what, radius) => ({ hexes, intersections }, { intersection }, isMarked, choose) => {
  const corner = intersections[intersection];
  const name = `${what} on corner ${intersection}: ${corner.hexes.map((hex) => hexName(hexes[hex])).join(", ")}`;
  return target(name, scaled(corner), choose, dot(0, 0, 27, "transparent"), ring(radius, radius > 20 ? "none" : "#fffaec", isMarked));
};

/** @type {Record<string, Target | undefined>} */
const TARGETS = {
  build_settlement: onIntersection("Settlement", 9),
  build_city: onIntersection("City", 24),
  build_road: ({ intersections }, { path }, isMarked, choose) => {
    const middle = between(scaled(intersections[path[0]]), scaled(intersections[path[1]]));
    const name = `Road from corner ${path[0]} to ${path[1]}`;
    return target(name, middle, choose, dot(0, 0, 25, "transparent"), ring(8, "#fffaec", isMarked));
  },
  move_robber: ({ hexes }, { hex }, isMarked, choose) =>
    target(`Robber to hex ${hex}: ${hexName(hexes[hex])}`, scaled(hexes[hex]), choose,
      shape(hexagon(56), "transparent"), at(0, TOKEN_Y, 1, ring(23, "none", isMarked))),
};
