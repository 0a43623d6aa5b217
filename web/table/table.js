// One game as this browser takes part in it: what is shown, for which seat, and what that seat may do.

import { Problem, act, call, callPatiently, gamePath } from "../api/client.js";
import { follow } from "../api/follow.js";
import { FACES } from "../lib/faces.js";
import { watchingToken } from "../lib/memory.js";
import { clearRefusal, showRefusal } from "../lib/refusal.js";
import { pause } from "../lib/time.js";
import { Pacer } from "./pacer.js";
import { Past } from "./past.js";
/** @import { Entry, Game, Kind, Move, Tokens } from "../api/types.js" */

const RECOVERY_DELAY_MS = 1000;

export class Table {
  /** The seat whose cards are shown and who moves from this screen. @type {string | null} */
  seat = null;
  /** On a shared screen, the seat whose cards stay covered until its player asks. @type {string | null} */
  handover = null;
  /** @type {Move | null} */
  hint = null;
  /** What the player has picked towards the next move. @type {Record<string, any>} */
  draft = {};
  /** What a kind keeps from move to move. @type {Record<string, any>} */
  notes = {};
  connected = true;

  /** @type {Move[]} */
  #legal = [];
  /** @type {string | null} */
  #chosenSeat = null;
  /** Input waits until this version is shown. */
  #awaited = 0;
  #showings = 0;

  /**
   * @param {{game: Game, kind: Kind, board: any, history: Entry[], tokens: Tokens}} loaded
   * @param {{signal: AbortSignal, redraw: () => void}} screen
   */
  constructor({ game, kind, board, history, tokens }, { signal, redraw }) {
    /** The newest version that has been shown. */
    this.live = game;
    this.kind = kind;
    this.face = FACES[game.kind];
    this.board = board;
    this.history = history;
    this.tokens = tokens;
    this.signal = signal;
    this.redraw = redraw;
    this.path = gamePath(game.id);
    /** @type {Past} */
    this.past = new Past(this);
    this.pacer = new Pacer(this, (next) => this.#show(next));
    /** The same version as the stream has it. */
    this.watched = game;
  }

  /** The version on the screen. */
  get game() {
    return this.past.game ?? this.live;
  }

  /** The seats that this browser plays. */
  get mySeats() {
    return this.live.seats.filter(({ seat, bot }) => this.tokens.seats[seat] && !bot).map(({ seat }) => seat);
  }

  /** The legal moves of `seat`. */
  get moves() {
    return this.past.game ? [] : this.#legal;
  }

  get isMyMove() {
    return this.moves.length > 0;
  }

  get isBusy() {
    return this.live.version < this.#awaited || this.pacer.isBehind;
  }

  get token() {
    return this.seat ? this.tokens.seats[this.seat] : watchingToken(this.tokens);
  }

  /** Whether the server would let this browser fork and export the game. */
  get mayCopy() {
    const { status, fair } = this.live;
    return status === "finished" || !this.kind.hidden_cards || (Boolean(this.tokens.owner) && !fair);
  }

  /** Settles when the game or the screen ends, and throws if the game is gone. */
  async run() {
    await this.#show(this.watched);
    await follow(this.watched, {
      token: watchingToken(this.tokens),
      signal: this.signal,
      onGame: (game) => {
        if (game.last) this.history.push(game.last);
        this.pacer.add(game);
      },
      onConnection: (connected) => {
        this.connected = connected;
        this.redraw();
      },
    });
  }

  /** @param {Record<string, any>} draft */
  pick(draft) {
    this.draft = draft;
    clearRefusal();
    this.redraw();
  }

  /** @param {string} seat */
  async playAs(seat) {
    this.#chosenSeat = seat;
    await this.#show(this.watched);
  }

  /** @param {Move} move */
  play(move) {
    // Where several seats act at once, one's move must not void another's.
    const isPinned = this.live.to_move.length === 1 || this.face.answersAnOffer?.(move);
    return this.post("moves", { token: this.token, body: move, version: isPinned ? this.live.version : undefined });
  }

  /**
   * Only the stream changes what is shown, so versions cannot overtake each other.
   * @param {string} action
   * @param {Parameters<typeof act>[1]} options
   */
  async post(action, options) {
    if (this.live.version < this.#awaited) return;
    this.#awaited = Infinity;
    clearRefusal();
    this.redraw();
    const answer = await act(`${this.path}/${action}`, options).catch(showRefusal);
    this.#awaited = answer?.version ?? 0;
    this.redraw();
  }

  /**
   * Has the referee say why a move is not allowed.
   * @param {Move} move
   */
  explain(move) {
    return call(`${this.path}/moves?dry_run=true`, { token: this.token, body: move }).catch(showRefusal);
  }

  async askForHint() {
    const answer = await call(`${this.path}/hint`, { token: this.token }).catch(showRefusal);
    if (answer?.version === this.live.version) this.hint = answer.move;
    this.redraw();
  }

  /** @param {Game} game */
  #seatFor(game) {
    const mine = game.seats.filter(({ seat, bot }) => this.tokens.seats[seat] && !bot).map(({ seat }) => seat);
    if (mine.length <= 1) return { seat: mine[0] ?? null, handover: null };
    const due = (this.face.waitsFor?.(game) ?? game.to_move).filter((seat) => mine.includes(seat));
    if (!this.kind.hidden_cards) {
      return { seat: due.find((seat) => seat === this.#chosenSeat) ?? due[0] ?? mine[0], handover: null };
    }
    if (due.length > 0 && due[0] !== this.#chosenSeat) this.#chosenSeat = null;
    return { seat: this.#chosenSeat, handover: this.#chosenSeat ? null : (due[0] ?? null) };
  }

  /**
   * Fetches all that belongs to a version, and then shows it at once.
   * @param {Game} watched
   */
  async #show(watched) {
    this.watched = watched;
    const showing = ++this.#showings;
    const { seat, handover } = this.#seatFor(watched);
    const asSeat = { token: this.tokens.seats[seat ?? ""], signal: this.signal };
    const needsOwnView = seat && this.kind.hidden_cards && watched.you.seat !== seat;
    const isDue = seat && watched.to_move.includes(seat) && !this.pacer.hasMore;
    const [own, legal] = await Promise.all([
      needsOwnView && callPatiently(`${this.path}?version=${watched.version}`, asSeat),
      isDue && callPatiently(`${this.path}/legal-moves`, asSeat),
      this.face.prepare?.(this, watched),
    ]).catch((problem) => {
      this.#recover(problem, showing);
      return [];
    });
    if (showing !== this.#showings) return;

    // Another seat's move leaves a half-picked discard or counter-offer alone.
    const isOthersMove = watched.last?.event === "move" && watched.last.seat !== seat;
    const isNews = watched.version !== this.live.version;
    if (seat !== this.seat || (isNews && !(isOthersMove && watched.to_move.includes(seat ?? "")))) this.draft = {};
    if (seat !== this.seat || isNews) this.hint = null;
    this.live = own || watched;
    this.seat = seat;
    this.handover = handover;
    this.#legal = legal?.version === watched.version ? legal.moves : [];
    this.redraw();
  }

  /**
   * Without its legal moves the seat would wait for ever, so they are fetched until the outage is over.
   * @param {unknown} problem
   * @param {number} showing
   */
  async #recover(problem, showing) {
    if (!(problem instanceof Problem && problem.isPassing)) return showRefusal(problem);
    await pause(RECOVERY_DELAY_MS);
    if (showing === this.#showings && !this.signal.aborted) this.#show(this.watched);
  }
}
