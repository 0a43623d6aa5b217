// The lobby's lists of games.

import { FACES } from "../lib/faces.js";
import { confirmThat } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { forget } from "../lib/memory.js";
import { who } from "../lib/seats.js";
import { button, note, panel } from "../lib/widgets.js";
import { capitalised, counted } from "../lib/words.js";
/** @import { Game, Kind } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { MyGame } from "../lib/memory.js" */

/**
 * @param {Kind[]} kinds
 * @param {Pick<Game, "id" | "kind" | "name" | "seats">} game
 * @param {string} verb
 * @param {{tag?: Child, extra?: Child}} parts
 */
function item(kinds, game, verb, { tag, extra }) {
  const title = kinds.find(({ kind }) => kind === game.kind)?.title;
  return h("li", { key: game.id },
    h("div", {},
      h("div", { class: "title" }, h("strong", {}, h("bdi", {}, game.name || title)), game.name && h("span", { class: "tag" }, title), tag),
      h("p", {}, game.seats.filter(({ open }) => !open).map(({ seat }) => who(game, seat)))),
    h("a", { class: "button", href: `#/games/${game.id}` }, verb),
    extra);
}

/** @type {(title: string, items: Child[], whenEmpty: string) => Child} */
const list = (title, items, whenEmpty) => panel(title, items.length > 0 ? h("ul", { class: "games" }, items) : note(whenEmpty));

/**
 * @param {Kind[]} kinds
 * @param {MyGame[]} games
 * @param {Map<string, Game | null>} news How each stands now; `null` if it is gone.
 * @param {() => void} redraw
 */
export function myGamesList(kinds, games, news, redraw) {
  const items = games.filter(({ kind }) => kind in FACES).map((mine) => {
    const now = news.get(mine.id);
    const isDue = now?.to_move.some((seat) => mine.tokens.seats[seat]);
    const standing = now === null ? "gone" : isDue ? "your move" : now?.status;
    const forgetIt = () => {
      forget(mine.id);
      redraw();
    };
    const ask = () => confirmThat("Forget", "The game stays on the server, but this browser loses its seats in it.", forgetIt);
    return item(kinds, now ?? mine, now?.status === "finished" ? "Review" : "Resume", {
      tag: standing && h("span", { class: isDue ? "tag due" : "tag" }, capitalised(standing)),
      extra: button("×", now === null ? forgetIt : ask, { class: "quiet", "aria-label": "Forget", title: "Forget" }),
    });
  });
  return list("My games", items, "This browser remembers the games that you start or join.");
}

/**
 * @param {Kind[]} kinds
 * @param {Game[]} games
 */
export function openGamesList(kinds, games) {
  const items = games.flatMap((game) => {
    const free = game.seats.filter(({ open }) => open).length;
    return free === 0 ? [] : item(kinds, game, "Join", { tag: h("span", { class: "tag" }, counted(free, "open seat")) });
  });
  return list("Open tables", items, "Nobody is waiting for players.");
}

/**
 * @param {Kind[]} kinds
 * @param {Game[]} games
 */
export const runningGamesList = (kinds, games) =>
  list("Being played", games.map((game) => item(kinds, game, "Watch", {})), "No game to watch at the moment.");
