// Reading a hand of Catan from the screen, and positions to start from.

import { button, group, panel } from "./screen.js";

export async function handOn(page) {
  const cards = await panel(page, "Your cards").getByRole("listitem").allTextContents();
  return Object.fromEntries(cards.map((card) => card.split(" ")).map(([name, count]) => [name, Number(count)]));
}

export const pick = (page, side, resource) => button(group(page, side), new RegExp(`^More ${resource}`)).click();

/**
 * A game in red's main phase. Blue and white both have a settlement on hex 9.
 * `red` is what red holds, and `blue` and `white` replace what those do.
 */
export async function midGame(server, red, options = {}, { blue = { resources: { ore: 2 } }, white = { resources: { wool: 1 } }, roads = [], holders, ...settings } = {}) {
  const { hexes } = (await server.create({ kind: "catan", seed: 7, private: true })).state.island;
  const homes = [["red", 2, 3], ["blue", 21, 11], ["white", 33, 34]];
  const island = {
    hexes,
    robber: 18,
    buildings: homes.map(([seat, intersection]) => ({ seat, intersection, city: false })),
    roads: [...homes, ...roads].map(([seat, ...path]) => ({ seat, path })),
  };
  const players = [{ seat: "red", ...red }, { seat: "blue", ...blue }, { seat: "white", ...white }];
  const position = { phase: "main", current: "red", island, players, ...holders };
  return server.create({ kind: "catan", seed: 7, seats: [{}, {}, {}], options, position, ...settings });
}

/** Where a corner of the island is on the screen, whether or not it can be chosen. */
export async function cornerOn(page, server, { id }, corner) {
  const { x, y } = (await server.call(`games/${id}/board?format=json`)).intersections[corner];
  return page.locator(".board").evaluate((board, [left, top]) => {
    const point = new DOMPoint(left, top).matrixTransform(board.getScreenCTM());
    return [point.x, point.y];
  }, [60 * x, 60 * y]);
}
