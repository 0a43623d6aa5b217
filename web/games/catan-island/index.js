// The island without turns, hands or costs. It borrows Catan's board.

import { callPatiently } from "../../api/client.js";
import { h } from "../../lib/dom.js";
import { at, icon } from "../../lib/drawing.js";
import { showRefusal } from "../../lib/refusal.js";
import { who } from "../../lib/seats.js";
import { button, note, panel, row } from "../../lib/widgets.js";
import { ROBBER, SEATS, SIGNPOST, settlement } from "../catan/artwork.js";
import { islandBoard } from "../catan/board.js";
import { playerOf } from "../catan/cards.js";
import { PURCHASES } from "../catan/controls.js";
import { cover } from "../catan/cover.js";
import { payout } from "../catan/dice.js";
import { LAYOUT } from "../catan/index.js";
import { pointsStat, stat } from "../catan/standing.js";
import { describe } from "../catan/words.js";
/** @import { Game } from "../../api/types.js" */
/** @import { Table } from "../../lib/types.js" */

const TOOLS = [...PURCHASES.filter(({ type }) => type.startsWith("build_")), { type: "move_robber", name: "Robber", art: () => ROBBER }];
const ROLLS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12];

/** @param {Table} table */
const toolOf = ({ notes }) => notes.tool ?? "build_settlement";

/** @type {import("../../lib/types.js").Face} */
export const face = {
  styleSheet: new URL("../catan/style.css", import.meta.url),
  blurb: "Only the board. Build freely for any colour, and ask what a roll pays and whose road is longest.",
  cover: () =>
    cover(0.46,
      [["fields", 9, -52, -90], ["forest", 5, 52, -90], ["pasture", 6, -104, 0], ["desert", null, 0, 0], ["hills", 8, 104, 0], ["mountains", 4, -52, 90], ["fields", 10, 52, 90]],
      at(0, 0, 1.4, ROBBER), at(52, -30, 1.4, settlement("white"))),
  seats: SEATS,
  options: [LAYOUT],
  board: (table) =>
    islandBoard(table, {
      offered: table.moves.filter(({ type }) => type === toolOf(table)),
      choose: (move) => table.play(move),
      roll: table.notes.roll,
    }),
  controls: (table) => [buildPanel(table), yieldsPanel(table)],
  standing(table, seat) {
    const { points, longest_road } = playerOf(table, seat);
    return h("div", { class: "stats" }, pointsStat(points), stat("Length of road", SIGNPOST, longest_road));
  },
  prompt: (table) => `place ${toolOf(table).replace("build_", "a ").replace("move_", "the ")}`,
  describe,
  prepare: fetchYields,
};

/** @param {Table} table */
function buildPanel(table) {
  const { seat, mySeats, game, moves } = table;
  if (!seat || !table.isMyMove) return null;
  const endOpening = moves.find(({ type }) => type === "end_opening");
  const take = (/** @type {string} */ tool) => {
    table.notes.tool = tool;
    table.redraw();
  };
  return panel("Build",
    mySeats.length > 1 && h("div", { key: "colours", class: "purchases", role: "group", "aria-label": "Colour" },
      mySeats.map((each) => button(who(game, each), () => table.playAs(each), { "aria-pressed": each === seat }))),
    h("div", { key: "tools", class: "purchases" }, TOOLS.map(({ type, name, art }) =>
      button([icon(art(seat)), name], () => take(type), { "aria-pressed": type === toolOf(table), disabled: !moves.some((move) => move.type === type) }))),
    endOpening && [note("During the opening, pieces need no connection."), row(button("End the opening", () => table.play(endOpening)))]);
}

/** @param {Table} table */
function yieldsPanel(table) {
  const { roll, yields } = table.notes;
  async function ask(/** @type {number} */ sum) {
    table.notes.roll = sum;
    await fetchYields(table, table.game).catch(showRefusal);
    table.redraw();
  }
  return panel("What a roll pays",
    h("div", { class: "rolls" }, ROLLS.map((sum) => button(String(sum), () => ask(sum), { "aria-pressed": sum === roll }))),
    yields && payout(table.game, yields));
}

/**
 * @param {Table} table
 * @param {Game} game
 */
async function fetchYields({ notes, path, token, past }, { version }) {
  const { roll } = notes;
  // A move that arrives while the player looks back is not the version on the screen.
  if (!roll || version !== (past.wanted ?? version)) return;
  const { yields } = await callPatiently(`${path}/yields?roll=${roll}&version=${version}`, { token });
  if (roll === notes.roll) notes.yields = yields;
}
