// Requests about tournaments.

import { call } from "../api/client.js";
import { clubPath } from "../club/api.js";
/** @import { Caller } from "../club/api.js" */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string | null} name
 * @property {string} kind
 * @property {"running" | "finished"} status
 * @property {number} played
 * @property {number} total
 * @property {string[]} players
 * @property {number} seats
 *
 * @typedef {{player: string, name: string | null, games: number, wins: number, ties: number, points: number, mean_score: number, forfeits: number}} Standing
 * @typedef {{players: string[], games: string[], played: number, points: number[]}} Encounter
 * @typedef {Summary & {standings: Standing[], encounters: Encounter[]}} Tournament
 */

/** @param {string} club */
export const tournamentsPath = (club) => `${clubPath(club)}/tournaments`;

/** @type {(club: string, id: string) => string} */
export const tournamentPath = (club, id) => `${tournamentsPath(club)}/${encodeURIComponent(id)}`;

/**
 * The newest hundred.
 * @type {(club: string, caller: Caller) => Promise<Summary[]>}
 */
export const listTournaments = async (club, caller) => (await call(tournamentsPath(club), caller)).tournaments;
