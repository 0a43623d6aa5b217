// Notifications of a member's turn, for those who ask. They come while any screen of the app is open.

import { Problem } from "../api/client.js";
import { h } from "../lib/dom.js";
import { FACES } from "../lib/faces.js";
import { t } from "../lib/language.js";
import { tell } from "../lib/message.js";
import { titleOf } from "../lib/seats.js";
import { linkToClubGame } from "./address.js";
import { followClub, listDueGames } from "./api.js";
import { myClubs, rememberClub } from "./memory.js";
import { clubName } from "./words.js";
/** @import { Game } from "../api/types.js" */
/** @import { MyClub } from "./memory.js" */

const BLOCKED = t(
  "This browser allows no notifications here. They need HTTPS, and your consent in the site's settings.",
  "Dieser Browser erlaubt hier keine Benachrichtigungen. Sie brauchen HTTPS und deine Zustimmung in den Einstellungen der Seite.");

/** The watch of each member's token. @type {Map<string, AbortController>} */
const watches = new Map();

const exist = () => isSecureContext && "Notification" in window;
const areAllowed = () => exist() && Notification.permission === "granted";

/** @type {(mine: MyClub, redraw: () => void) => import("../lib/dom.js").Child} */
export function notificationSwitch({ id, notifies }, redraw) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    if (target.checked && !(exist() && (await Notification.requestPermission()) === "granted")) {
      target.checked = false;
      tell(BLOCKED);
    }
    rememberClub(id, { notifies: target.checked });
    watchTurns();
    redraw();
  }
  return h("label", { class: "check" },
    h("input", { type: "checkbox", checked: notifies && areAllowed(), onchange }),
    t("Notify me of my turn while a tab is open", "Benachrichtige mich, wenn ich dran bin, solange ein Tab offen ist"));
}

/** Brings the watches in line with what this browser remembers. */
export function watchTurns() {
  const wanted = areAllowed() ? myClubs().filter(({ notifies }) => notifies) : [];
  for (const [token, watch] of watches) {
    if (wanted.some(({ player }) => player?.token === token)) continue;
    watch.abort();
    watches.delete(token);
  }
  for (const club of wanted) {
    const { player } = club;
    if (!player || watches.has(player.token)) continue;
    const watch = new AbortController();
    watches.set(player.token, watch);
    // One tab watches for all, since a browser has only six connections to a host.
    navigator.locks.request(`spielleiter.turns.${club.id}`, { signal: watch.signal }, () => notifyOfTurns(club, player, watch.signal)).catch((problem) => {
      // A link that has ended is the club's screen's to explain.
      if (!watch.signal.aborted && !(problem instanceof Problem)) throw problem;
    });
  }
}

/** @type {(club: MyClub, player: {id: string, token: string}, signal: AbortSignal) => Promise<void>} */
function notifyOfTurns(club, { id, token }, signal) {
  /** @type {string[] | undefined} */
  let known;
  const turnIn = (/** @type {Game} */ game) => `${game.id} ${game.waiting_since}`;
  async function look() {
    const due = await listDueGames(club.id, id, { token, signal });
    for (const game of due) {
      if (known && !known.includes(turnIn(game)) && game.kind in FACES && !document.hasFocus()) notify(club, game);
    }
    known = due.map(turnIn);
  }
  return followClub(club.id, { token, signal, look });
}

/** @type {(club: MyClub, game: Game) => void} */
function notify(club, game) {
  try {
    const notification = new Notification(String(t("Your move", "Du bist dran")), { body: `${titleOf(game)} · ${clubName(club)}`, tag: game.id, icon: "app/icon.svg" });
    notification.onclick = () => {
      window.focus();
      location.assign(linkToClubGame(game));
      notification.close();
    };
  } catch {
    // Phones show notifications only from a service worker, and the tab's title has to do.
  }
}
