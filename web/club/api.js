// Requests about a club.

import { Problem, call } from "../api/client.js";
import { pause } from "../lib/time.js";
/** @import { Game } from "../api/types.js" */

/**
 * @typedef {{id: string, name: string | null, you: {role: string, player: string | null}}} Club
 * @typedef {{id: string, name: string | null, bot: string | null}} Member
 * @typedef {{player: string, name: string | null, kind: string, games: number, wins: number, ties: number, rating: number}} Standing
 * @typedef {{token: string, signal?: AbortSignal}} Caller
 */

/** The feed has no event for a move that a player makes on another device, so a page also looks by itself. */
const LONGEST_WAIT_SECONDS = 25;
/** A busy club costs a page one look in this time, however many events it has. */
const SHORTEST_REST_MS = 1000;
const OUTAGE_DELAY_MS = 4000;

/** @param {string} id */
export const clubPath = (id) => `v1/clubs/${encodeURIComponent(id)}`;

/** @type {(club: string, player: string) => string} */
export const memberPath = (club, player) => `${clubPath(club)}/players/${encodeURIComponent(player)}`;

/** @type {(path: string, field: string, query: Record<string, string>, caller: Caller) => Promise<any[]>} */
async function allPages(path, field, query, caller) {
  const items = [];
  for (let from = {}; ; ) {
    const page = await call(`${path}?${new URLSearchParams({ ...query, ...from })}`, caller);
    items.push(...page[field]);
    if (!page.next || query.limit) return items;
    from = { cursor: page.next };
  }
}

/**
 * All of them, unless the query has a `limit`.
 * @type {(query: Record<string, string>, caller: Caller) => Promise<Game[]>}
 */
export const listGames = (query, caller) => allPages("v1/games", "games", query, caller);

/** @type {(club: string, player: string, caller: Caller) => Promise<Game[]>} */
export const listDueGames = (club, player, caller) => listGames({ club, player, to_move: "true" }, caller);

/** @param {Game} game As a member sees it. */
export const isInvitation = ({ status, you, seats }) => status === "waiting" && seats.some(({ seat, reserved }) => seat === you.seat && reserved);

/**
 * The games that wait for a member's move or answer.
 * @type {(club: string, player: string, caller: Caller) => Promise<Game[]>}
 */
export async function listCalls(club, player, caller) {
  const [due, waiting] = await Promise.all([listDueGames(club, player, caller), listGames({ club, player, status: "waiting" }, caller)]);
  return [...due, ...waiting.filter(isInvitation)];
}

/** @type {(club: string, caller: Caller) => Promise<Member[]>} */
export const listMembers = (club, caller) => allPages(`${clubPath(club)}/players`, "players", {}, caller);

/** @type {(club: string, caller: Caller) => Promise<Standing[]>} */
export const readStandings = async (club, caller) => (await call(`${clubPath(club)}/standings`, caller)).standings;

/**
 * Calls `look` now, and again whenever the club may have changed, until `signal` aborts.
 * @param {string} club
 * @param {{token: string, signal: AbortSignal, look: () => Promise<void>, onOutage?: (problem: Problem) => void}} options
 * @throws {Problem} if the club is gone or the token no longer counts
 */
export async function followClub(club, { token, signal, look, onOutage }) {
  let after = "";
  while (!signal.aborted) {
    try {
      // The cursor comes first, so that nothing can happen between it and the look.
      after ||= (await call(`${clubPath(club)}/events?after=latest`, { token, signal })).next;
      await look();
      await pause(SHORTEST_REST_MS);
      after = await nextNews(club, after, { token, signal });
    } catch (problem) {
      if (signal.aborted) return;
      if (!(problem instanceof Problem)) throw problem;
      if (problem.code === "cursor_expired") after = "";
      else if (!problem.isPassing) throw problem;
      else onOutage?.(problem);
      await pause(OUTAGE_DELAY_MS);
    }
  }
}

/**
 * Waits for events, and returns the cursor behind the last one.
 * @type {(club: string, after: string, caller: Caller) => Promise<string>}
 */
async function nextNews(club, after, caller) {
  for (let wait = LONGEST_WAIT_SECONDS; ; wait = 0) {
    const { events, next } = await call(`${clubPath(club)}/events?${new URLSearchParams({ after, wait: String(wait) })}`, caller);
    if (events.length === 0) return next;
    after = next;
  }
}
