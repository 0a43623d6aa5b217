// A move counts only in the position that the player saw.

import { Problem, act, callPatiently } from "../api/client.js";
/** @import { Entry, Game, Move } from "../api/types.js" */

/**
 * Where several seats act at once, one's move must not void another's. So if nothing else has happened
 * meanwhile, the move is sent again for the newer version.
 * @param {string} path The game's.
 * @param {Move} move
 * @param {{token?: string, version: number, isHarmless: (entry: Entry) => boolean}} options
 * @returns {Promise<Game>}
 */
export async function postMove(path, move, { token, version, isHarmless }) {
  for (;;) {
    try {
      return await act(`${path}/moves`, { token, body: move, version });
    } catch (problem) {
      if (!(problem instanceof Problem && problem.code === "version_mismatch")) throw problem;
      const { entries } = await callPatiently(`${path}/history?after=${version}`, { token });
      if (entries.length === 0 || !entries.every(isHarmless)) throw problem;
      version = entries.at(-1).version;
    }
  }
}
