// The one rule for hidden cards at a shared screen: none show, but those of the seat that has asked for them,
// and only while it is that seat's go. Every version passes `filter` on its way to the screen.

/** @import { Game, Kind, Tokens } from "../api/types.js" */
/** @import { Face } from "../lib/types.js" */

export class Sight {
  /** @type {string | null} */
  revealed = null;
  #newest;
  #face;
  #held;

  /** @param {{game: Game, kind: Kind, face: Face, tokens: Tokens}} table */
  constructor({ game, kind, face, tokens }) {
    this.#newest = game;
    this.#face = face;
    this.#held = Object.keys(tokens.seats);
    /** With one seat or none, the server's own view is the right one. */
    this.isShared = kind.hidden_cards && this.#held.length > 1;
  }

  /**
   * Who at this screen is to move next. Those who answer come before the seat whose turn it is.
   * @param {Game} game
   */
  nextIn(game) {
    const due = game.to_move.filter((seat) => this.#held.includes(seat) && !game.seats.some((each) => each.seat === seat && each.bot));
    return due.find((seat) => seat !== this.#face.turnOf?.(game)) ?? due.at(0) ?? null;
  }

  /** @param {string} seat */
  reveal(seat) {
    this.revealed = seat;
    this.follow(this.#newest);
  }

  /** @param {Game} game Each version as it arrives, whichever is on the screen. */
  follow(game) {
    this.#newest = game;
    const goOf = game.status === "running" && (this.nextIn(game) ?? this.#face.turnOf?.(game));
    if (goOf !== this.revealed || game.last?.event === "resign") this.revealed = null;
  }

  /** @param {string | null} seat */
  admits(seat) {
    return !this.isShared || (seat !== null && seat === this.revealed);
  }

  /**
   * @param {Game} game
   * @returns {Game}
   */
  filter(game) {
    if (this.admits(game.you.seat) || this.#newest.status === "finished") return game;
    if (!this.#face.conceal) throw new Error(`${game.kind} has hidden cards, but cannot conceal them`);
    return this.#face.conceal(game);
  }
}
