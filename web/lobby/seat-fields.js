// The part of a form that says who sits where.

import { FACES } from "../lib/faces.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/drawing.js";
import { select } from "../lib/widgets.js";
import { capitalised } from "../lib/words.js";
/** @import { Kind, NewSeat } from "../api/types.js" */

/** @typedef {{player: string, name?: string}} Preset `player` is "here", "friend", "nobody" or a bot. */

/**
 * @param {Kind} kind
 * @param {Preset[]} presets
 */
export function seatFields(kind, presets) {
  return presets.map(({ player, name = "" }, place) => {
    const seat = kind.seats[place];
    const { label, emblem } = FACES[kind.kind].seats[seat];
    /** @type {[string, string][]} */
    const choices = [["here", "At this screen"], ["friend", "A friend, by link"]];
    for (const bot of kind.bots) choices.push([bot, `${capitalised(bot)} bot`]);
    if (place >= kind.min_seats) choices.push(["nobody", "Nobody"]);
    return h("div", { class: "seat-fields" },
      icon(emblem),
      select({ name: `player-${seat}`, "aria-label": `${label} is played by` }, choices, player),
      h("input", { name: `name-${seat}`, "aria-label": `Name of ${label}`, placeholder: "Name", maxlength: 100, value: name }));
  });
}

/**
 * @param {Kind} kind
 * @param {Record<string, string>} answers
 * @returns {NewSeat[]}
 */
export function readSeats(kind, answers) {
  return kind.seats.flatMap(/** @returns {NewSeat[]} */ (seat) => {
    const player = answers[`player-${seat}`] ?? "nobody";
    if (player === "nobody") return [];
    if (player === "here") return [{ name: answers[`name-${seat}`] || null }];
    return [player === "friend" ? { open: true } : { bot: player }];
  });
}
