// The history in words, newest first.

import { h } from "../lib/dom.js";
import { who } from "../lib/seats.js";
import { note, panel } from "../lib/widgets.js";
/** @import { Entry } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./table.js" */

/** The slider reaches the ones before. */
const MOST_SHOWN = 80;

/**
 * The entries that led to the version on the screen, newest first and without those that were taken back.
 * @param {Pick<Table, "history" | "game">} table
 */
export function* entriesInForce({ history, game }) {
  for (let version = game.version; version > 0; ) {
    const entry = history[version - 1];
    yield entry;
    version = entry.to_version ?? version - 1;
  }
}

/** @param {Table} table */
export function historyPanel(table) {
  const { version } = table.game;
  const entries = table.history.slice(Math.max(0, version - MOST_SHOWN), version).reverse();
  let inForceUpTo = version;
  const items = entries.map((entry) => {
    const isUndone = entry.version > inForceUpTo;
    if (!isUndone) inForceUpTo = entry.to_version ?? entry.version;
    return h("li", { key: entry.version }, h(isUndone && entry.move ? "s" : "span", {}, sentence(table, entry), "."));
  });
  return panel("History", items.length === 0 ? note("Nothing has happened yet.") : h("ol", { class: "history", role: "log", tabindex: 0 }, items));
}

/**
 * @param {Table} table
 * @param {Entry} entry
 * @returns {Child}
 */
function sentence(table, entry) {
  const { game, face } = table;
  const { event, seat, move, to_version, cause } = entry;
  const subject = seat ? who(game, seat) : "Somebody";
  const deed = move && face.describe(table, move, entry);
  switch (event) {
    case "move": return [subject, " ", deed];
    case "join": return [subject, " takes a seat"];
    case "pause": return "The game is paused";
    case "resume": return "The game goes on";
    case "step": return "One move is allowed during the pause";
    case "undo": return `The game is taken back to step ${to_version}`;
    case "resign": return [subject, " resigns"];
    case "timeout": return [subject, " runs out of time", deed && [", so a bot ", deed]];
    case "forfeit": return [subject, " forfeits", cause && `: ${cause}`];
    case "cancel": return "The game is called off";
    // Later releases may add events.
    default: return `Something new happens: ${event}`;
  }
}
