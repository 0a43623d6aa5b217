// A club's games, by what they ask of the member.

import { h } from "../lib/dom.js";
import { FACES } from "../lib/faces.js";
import { t } from "../lib/language.js";
import { STATUSES, item, list } from "../lobby/lists.js";
import { linkToClubGame } from "./address.js";
import { listDueGames, listGames } from "./api.js";
import { answerButtons, isInvitation } from "./invitation.js";
/** @import { Game } from "../api/types.js" */
/** @import { Caller } from "./api.js" */

/** @typedef {{due: Game[], invitations: Game[], own: Game[], others: Game[]}} Games Each is in one of the lists. */

const LATEST = "10";

/** @type {(club: string, player: string | undefined, caller: Caller) => Promise<Games>} */
export async function readGames(club, player, caller) {
  const ofPlayer = (/** @type {Record<string, string>} */ query) => (player ? listGames({ club, player, ...query }, caller) : []);
  const [due, waiting, running, latest, ofClub] = await Promise.all([
    player ? listDueGames(club, player, caller) : [],
    ofPlayer({ status: "waiting" }),
    ofPlayer({ status: "running" }),
    ofPlayer({ limit: LATEST }),
    listGames({ club, limit: LATEST }, caller),
  ]);
  const seen = new Set();
  const unseen = (/** @type {Game[]} */ games) => games.filter(({ id, kind }) => kind in FACES && !seen.has(id) && seen.add(id));
  const longestWaitFirst = due.toSorted((one, other) => (one.waiting_since ?? "").localeCompare(other.waiting_since ?? ""));
  return {
    due: unseen(longestWaitFirst),
    invitations: unseen(waiting.filter(isInvitation)),
    own: unseen([...running, ...waiting, ...latest]),
    others: unseen(ofClub),
  };
}

/** @param {Game} game */
function withStatus(game) {
  const verb = game.you.may.includes("join") ? t("Join", "Mitspielen") : game.you.seat && !game.result ? t("Open", "Öffnen") : t("Look", "Ansehen");
  return item(game, verb, { href: linkToClubGame(game), tag: h("span", { class: "tag" }, STATUSES[game.status]) });
}

/**
 * @param {Games} games
 * @param {string} token
 * @param {() => unknown} refresh
 */
export function myLists({ due, invitations, own }, token, refresh) {
  const invited = h("span", { class: "tag due" }, t("Invitation", "Einladung"));
  const calls = [
    ...invitations.map((game) => item(game, t("Look", "Ansehen"), { href: linkToClubGame(game), tag: invited, extra: answerButtons(game, token, refresh) })),
    ...due.map((game) => item(game, t("Play", "Spielen"), { href: linkToClubGame(game) })),
  ];
  return [
    list(t("Your move", "Du bist dran"), calls, t("Nobody is waiting for you.", "Niemand wartet auf dich.")),
    list(t("My games", "Meine Spiele"), own.map(withStatus), t("You have no other games here.", "Du hast hier keine weiteren Spiele.")),
  ];
}

/** @param {Games} games */
export const othersList = ({ others }) =>
  list(t("Lately in the club", "Zuletzt im Club"), others.map(withStatus), t("No other game to watch.", "Es gibt kein weiteres Spiel zum Zuschauen."));
