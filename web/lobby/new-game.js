// Starting a game.

import { call } from "../api/client.js";
import { FACES } from "../lib/faces.js";
import { goToGame } from "../lib/address.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { admin, myName, remember, rememberName } from "../lib/memory.js";
import { showRefusal } from "../lib/refusal.js";
import { button, field, form, row, select } from "../lib/widgets.js";
import { readSeats, seatFields } from "./seat-fields.js";
/** @import { Kind } from "../api/types.js" */

/** @type {[string | number, string][]} */
const CLOCKS = [["", "No clock"], [30_000, "30 seconds"], [120_000, "2 minutes"], [600_000, "10 minutes"], [86_400_000, "A day"]];
/** Games between bots are there to be watched. */
const THINK_MS_FOR_AN_AUDIENCE = 700;

/** @param {Kind} kind */
export function kindCard(kind) {
  const face = FACES[kind.kind];
  const hasBots = kind.bots.length > 0;
  return h("section", { key: kind.kind, class: "kind", "aria-label": kind.title },
    face.cover(),
    h("h2", {}, kind.title),
    h("p", {}, face.blurb),
    row(
      hasBots && button("Play against bots", () => openSetup(kind, "strong"), { class: "primary" }),
      button("At one screen", () => openSetup(kind, "here"), { class: hasBots ? "" : "primary" }),
      button("With friends", () => openSetup(kind, "friend")),
    ));
}

/**
 * @param {Kind} kind
 * @param {string} others Who plays the seats after the first.
 */
function openSetup(kind, others) {
  const presets = kind.seats.map((_, place) => (place === 0 ? { player: "here", name: myName() } : { player: others }));
  openDialog(kind.title, form((answers) => create(kind, answers),
    seatFields(kind, presets),
    h("div", { class: "settings" },
      field("Name of the game", h("input", { name: "name", maxlength: 100, placeholder: "Optional" })),
      kind.bots.length > 0 && field("Time for a move", select({ name: "move_time_ms" }, CLOCKS)),
      FACES[kind.kind].options.map(({ name, label, choices, initial }) => field(label, select({ name }, choices, initial)))),
    h("label", { class: "check" }, h("input", { type: "checkbox", name: "listed", checked: others !== "friend" }),
      "List it in the lobby, where anybody can watch or take an open seat"),
    row(h("button", { class: "primary" }, "Start"))));
}

/**
 * @param {Kind} kind
 * @param {Record<string, string>} answers
 */
async function create(kind, answers) {
  const seats = readSeats(kind, answers);
  const optionNames = ["move_time_ms", ...FACES[kind.kind].options.map(({ name }) => name)];
  const options = Object.fromEntries(optionNames.filter((name) => answers[name]).map((name) => [name, answers[name]]));
  const body = {
    kind: kind.kind,
    name: answers.name || null,
    private: !answers.listed,
    // The host holds the owner's token, which would otherwise show the friends' cards.
    fair: kind.hidden_cards && seats.some(({ open }) => open),
    seats,
    options: { ...options, ...(seats.every(({ bot }) => bot) && { think_ms: THINK_MS_FOR_AN_AUDIENCE }) },
  };
  const created = await call("v1/games", { token: admin.key, body }).catch(showRefusal);
  if (!created) return;
  if (seats[0].name) rememberName(seats[0].name);
  remember(created, created.tokens);
  goToGame(created.id);
}
