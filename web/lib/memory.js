// What this browser remembers: the player's name, language and level of bot, and each game's tokens, which the server shows only once.

/** @import { Game, Tokens } from "../api/types.js" */
/** @typedef {Pick<Game, "id" | "kind" | "name" | "seats"> & {tokens: Tokens, seenAt: number, cutOffAt?: number}} MyGame */

/** Each game has a key of its own, so that two tabs do not overwrite each other. */
const GAME = "spielleiter.game.";
const NAME = "spielleiter.name";
const LANGUAGE = "spielleiter.language";
const BOT = "spielleiter.bot";
const UNANSWERED = "spielleiter.unanswered.";

/**
 * Stands in while storage is blocked or full.
 * @type {Map<string, any>}
 */
const unsaved = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` removes it.
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function keys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/** @returns {MyGame[]} The most recently opened first. */
export function myGames() {
  const games = keys().filter((key) => key.startsWith(GAME)).map(read);
  return games.filter((game) => game?.tokens).sort((one, other) => other.seenAt - one.seenAt);
}

/** @type {(id: string) => MyGame | null} */
export const recall = (id) => read(GAME + id);

/**
 * @param {string} id
 * @returns {Tokens}
 */
export const tokensOf = (id) => recall(id)?.tokens ?? { seats: {} };

/**
 * @param {Game} game
 * @param {Partial<Tokens>} added
 */
export function remember({ id, kind, name, seats }, added) {
  const known = tokensOf(id);
  const tokens = { ...known, ...added, seats: { ...known.seats, ...added.seats } };
  write(GAME + id, { ...recall(id), id, kind, name, seats, tokens, seenAt: Date.now() });
}

/**
 * A game that has been forgotten meanwhile stays so.
 * @type {(id: string, changes: Partial<MyGame>) => void}
 */
export const amend = (id, changes) => write(GAME + id, recall(id) && { ...recall(id), ...changes });

/** @param {string} id */
export const forget = (id) => write(GAME + id, null);

/** @returns {string} */
export const myName = () => read(NAME) ?? "";

/** @param {string} name */
export const rememberName = (name) => write(NAME, name);

/** @returns {string} */
export const myLanguage = () => read(LANGUAGE) ?? "";

/** @param {string} language */
export const rememberLanguage = (language) => write(LANGUAGE, language);

/** @returns {string} The level that was last played against. */
export const myBot = () => read(BOT) ?? "";

/** @param {string} bot */
export const rememberBot = (bot) => write(BOT, bot);

/** @typedef {{key: string, body: any}} Request One that the server may have carried out, though no answer came. */

/** @type {(path: string) => Request | null} */
export const unanswered = (path) => read(UNANSWERED + path);

/** @type {(path: string, request: Request | null) => void} */
export const rememberUnanswered = (path, request) => write(UNANSWERED + path, request);

/** A closed server's key. It opens every game, so it is never stored. */
export const admin = { key: /** @type {string | undefined} */ (undefined) };

/**
 * The token to look at a game with. At a shared screen it may show more than the screen may: see table/sight.js.
 * @param {Tokens} tokens
 */
export function watchingToken({ seats, owner, spectator, invite }) {
  const held = Object.values(seats);
  if (held.length === 0) return owner ?? spectator ?? invite;
  return held.length === 1 ? held[0] : (spectator ?? invite ?? held[0]);
}
