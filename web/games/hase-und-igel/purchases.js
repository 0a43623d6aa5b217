// Whether an advance ends by buying a card or by playing it. A move only names its cards, so that
// depends on where the hares stood, which is traced from the start of the game.

import { callPatiently } from "../../api/client.js";
import { fieldAfter, haresFrom, hedgehogBehind } from "./race.js";
/** @import { Entry, Move } from "../../api/types.js" */
/** @import { Table } from "../../lib/types.js" */
/** @import { State } from "./types.js" */

/**
 * A fork, an import or a game from a position need not begin on field 0.
 * @param {Table} table
 */
export async function fetchStart({ notes, live, path, token, signal }) {
  if (notes.places) return;
  const start = live.version === 0 ? live : await callPatiently(`${path}?version=0`, { token, signal });
  notes.places ??= [start.state];
}

/**
 * @param {Table} table
 * @param {Move} move
 * @param {Entry} [entry] None for a move that is yet to be made.
 */
export function endsWithPurchase(table, move, entry) {
  if (!entry) return buysLastCard(table.game.state, table.seat, move);
  const before = placesAt(table, entry.version - 1);
  return before ? buysLastCard(before, entry.seat ?? null, move) : false;
}

/**
 * @param {State} state
 * @param {string | null} seat
 * @param {Move} move
 */
const buysLastCard = (state, seat, { distance, cards = [] }) =>
  cards.length > 0 && state.board[fieldAfter(state, seat, distance, cards.slice(0, -1))] === "market";

/**
 * @param {Table} table
 * @param {number} version
 * @returns {State | undefined} Only its board and the hares' positions are of that version.
 */
function placesAt({ notes: { places }, history }, version) {
  if (!places) return undefined;
  for (const { seat, move, to_version } of history.slice(places.length - 1, version)) {
    const before = places[to_version ?? places.length - 1];
    places.push(seat && move ? moved(before, seat, move) : before);
  }
  return places[version];
}

/**
 * @param {State} state
 * @param {string} seat
 * @param {Move} move
 * @returns {State}
 */
function moved(state, seat, move) {
  const { type, distance, cards = [] } = move;
  const [hare, other] = haresFrom(state, seat);
  const played = buysLastCard(state, seat, move) ? cards.slice(0, -1) : cards;
  const position =
    type === "advance" ? fieldAfter(state, seat, distance, played)
    : type === "fall_back" ? hedgehogBehind(state, hare)
    : hare.position;
  return { ...state, hares: [{ ...hare, position }, other] };
}
