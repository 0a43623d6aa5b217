// Requests that are answered with tokens: creating, joining, forking and importing.

import { Problem, callPatiently, newKey } from "../api/client.js";
import { t } from "./language.js";
import { remember, rememberUnanswered, unanswered } from "./memory.js";
import { showRefusal } from "./refusal.js";
/** @import { GameWithTokens } from "../api/types.js" */
/** @import { Reasons } from "./refusal.js" */

const CLOSED = t("This server is closed, so this takes its admin key.", "Dieser Server ist geschlossen, dafür braucht es seinen Admin-Schlüssel.");

/**
 * Keeps the request's key until an answer comes, so that asking again, even after a reload, gets the same
 * game and the same seat.
 * @param {string} path
 * @param {{token?: string, body: object, reasons?: Reasons}} request
 * @returns {Promise<GameWithTokens | undefined>} Nothing if it failed, which the player has been told.
 */
export async function enter(path, { token, body, reasons }) {
  const key = unanswered(path)?.key ?? newKey();
  rememberUnanswered(path, { key, body });
  try {
    const game = await callPatiently(path, { token, body, headers: { "Idempotency-Key": key } });
    // A repeat has null for a token that has been replaced since.
    remember(game, JSON.parse(JSON.stringify(game.tokens, (_, token) => token ?? undefined)));
    rememberUnanswered(path, null);
    return game;
  } catch (problem) {
    if (problem instanceof Problem && !problem.isPassing) rememberUnanswered(path, null);
    return showRefusal(problem, { unauthorized: CLOSED, forbidden: CLOSED, ...reasons });
  }
}
