// The lobby.

import { Problem, call, gamePath, listKinds } from "../api/client.js";
import { FACES } from "../lib/faces.js";
import { h, render } from "../lib/dom.js";
import { admin, myGames, watchingToken } from "../lib/memory.js";
import { inWords } from "../lib/refusal.js";
import { pause } from "../lib/time.js";
import { brand, field, form, note, panel, row } from "../lib/widgets.js";
import { acceptDrops, importZone } from "./import.js";
import { myGamesList, openGamesList, runningGamesList } from "./lists.js";
import { kindCard } from "./new-game.js";
/** @import { Game, Kind } from "../api/types.js" */

const REFRESH_MS = 5000;
/** Of each list, which bounds the requests of one refresh. */
const MOST_FETCHED = 12;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showLobby(root, signal) {
  /** @type {Kind[]} */
  let kinds = [];
  /** @type {Game[][]} */
  let [waiting, running] = [[], []];
  /** @type {Map<string, Game | null>} */
  const news = new Map();
  let trouble = "";
  let isClosed = false;

  function redraw() {
    const mine = myGames();
    const isNew = (/** @type {Game} */ game) => !mine.some(({ id }) => id === game.id);
    render(root,
      h("header", { class: "bar" }, brand(), h("nav", {}, h("a", { class: "button", href: "docs" }, "API"))),
      h("main", { class: "lobby" },
        h("h1", {}, "Pull up a chair."),
        h("p", { class: "lead" }, "Play against bots, invite friends with a link, or share one screen. The referee knows the rules."),
        trouble && h("p", { key: "trouble", class: "trouble", role: "alert" }, trouble),
        isClosed && keyPanel(refresh),
        h("div", { class: "kinds" }, Object.keys(FACES).flatMap((name) => kinds.filter(({ kind }) => kind === name).map(kindCard))),
        kinds.length > 0 && [
          h("div", { class: "lists" },
            myGamesList(kinds, mine, news, redraw),
            !isClosed && [openGamesList(kinds, waiting.filter(isNew)), runningGamesList(kinds, running.filter(isNew))]),
          importZone(),
        ]));
  }

  /** @param {string} status */
  const listGames = async (status) =>
    (await call(`v1/games?status=${status}&limit=${MOST_FETCHED}`, { token: admin.key, signal })).games;

  async function refresh() {
    try {
      if (kinds.length === 0) kinds = await listKinds();
      redraw();
      await fetchNews(news, signal);
      if (!isClosed || admin.key) [waiting, running] = [await listGames("waiting"), await listGames("running")];
      isClosed &&= !admin.key;
      trouble = "";
    } catch (problem) {
      const needsKey = problem instanceof Problem && [401, 403].includes(problem.status);
      trouble = !needsKey ? inWords(problem) : admin.key ? "That is not this server's admin key." : "";
      if (needsKey) [isClosed, admin.key] = [true, undefined];
    }
    redraw();
  }

  document.title = "Spielleiter";
  acceptDrops(root, signal);
  redraw();
  await refresh();
  for (await pause(REFRESH_MS); !signal.aborted; await pause(REFRESH_MS)) {
    if (!document.hidden) await refresh();
  }
}

/**
 * Finds out how this browser's games stand, but for those that can no longer change.
 * @param {Map<string, Game | null>} news
 * @param {AbortSignal} signal
 */
function fetchNews(news, signal) {
  const alive = myGames().slice(0, MOST_FETCHED).filter(({ id }) => news.get(id) !== null && news.get(id)?.status !== "finished");
  return Promise.all(alive.map(async ({ id, tokens }) => {
    try {
      news.set(id, await call(gamePath(id), { token: watchingToken(tokens), headers: { Prefer: "return=minimal" }, signal }));
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.isPassing) throw problem;
      news.set(id, null);
    }
  }));
}

/** @param {() => Promise<void>} refresh */
function keyPanel(refresh) {
  /** @param {Record<string, string>} answers */
  function unlock({ key }) {
    admin.key = key;
    return refresh();
  }
  return panel("This server is closed", form(unlock,
    note("Invite links work as ever. Starting, importing and listing games take the admin key."),
    field("Admin key", h("input", { name: "key", type: "password", required: true, autocomplete: "current-password" })),
    row(h("button", { class: "primary" }, "Unlock"))));
}
