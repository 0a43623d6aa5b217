// Looking at an earlier version, while the game goes on.

import { callPatiently } from "../api/client.js";
import { showRefusal } from "../lib/refusal.js";
import { pause } from "../lib/time.js";
/** @import { Game } from "../api/types.js" */
/** @import { Face, Table } from "../lib/types.js" */

const REPLAY_STEP_MS = 700;

export class Past {
  /** `null` while the present is shown. @type {Game | null} */
  game = null;
  /** Where the slider stands, which `game` follows. @type {number | null} */
  wanted = null;
  /** The replay that is running, if any. @type {object | null} */
  replay = null;
  #isFetching = false;
  #table;

  /** @param {Table & {face: Face}} table */
  constructor(table) {
    this.#table = table;
  }

  get version() {
    return this.wanted ?? this.#table.live.version;
  }

  /** @param {number} version */
  goTo(version) {
    this.replay = null;
    return this.#seek(version);
  }

  async toggleReplay() {
    const replay = (this.replay = this.replay ? null : {});
    let next = this.wanted === null ? 0 : this.wanted + 1;
    while (replay && this.replay === replay && !this.#table.signal.aborted) {
      await this.#seek(next++);
      if (this.wanted === null) this.replay = null;
      else await pause(REPLAY_STEP_MS);
    }
    this.#table.redraw();
  }

  /**
   * A dragged slider asks faster than the server answers, so only its newest wish is fetched.
   * @param {number} version
   */
  async #seek(version) {
    const table = this.#table;
    this.wanted = version < table.live.version ? Math.max(0, version) : null;
    table.redraw();
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.wanted !== (this.game?.version ?? null)) {
        const game = this.wanted === null ? null : await callPatiently(`${table.path}?version=${this.wanted}`, { token: table.token });
        await table.face.prepare?.(table, game ?? table.live);
        this.game = game;
        table.redraw();
      }
    } catch (problem) {
      this.wanted = this.game?.version ?? null;
      this.replay = null;
      showRefusal(problem);
    }
    this.#isFetching = false;
    table.redraw();
  }
}
