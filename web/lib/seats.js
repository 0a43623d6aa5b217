// How a seat is named and shown.

import { FACES } from "./faces.js";
import { h } from "./dom.js";
import { icon } from "./drawing.js";
/** @import { Game } from "../api/types.js" */

/**
 * @param {Pick<Game, "kind" | "seats">} game
 * @param {string} seat
 */
export const nameOf = (game, seat) =>
  game.seats.find((each) => each.seat === seat)?.name || FACES[game.kind].seats[seat].label;

/**
 * The emblem and the name. `bdi` keeps a right-to-left name from turning the sentence around it.
 * @param {Pick<Game, "kind" | "seats">} game
 * @param {string} seat
 */
export const who = (game, seat) =>
  h("span", { class: "who" }, icon(FACES[game.kind].seats[seat].emblem), h("bdi", {}, nameOf(game, seat)));
