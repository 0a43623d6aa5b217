// What a game's folder and the screens know of each other.

/** @import { Entry, Game, Move } from "../api/types.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Table One game on the screen, as its face uses it.
 * @property {Game} game
 * @property {Game} live
 * @property {any} board
 * @property {Entry[]} history
 * @property {{game: Game | null, wanted: number | null}} past
 * @property {string | null} seat
 * @property {string[]} mySeats
 * @property {Move[]} moves
 * @property {boolean} isMyMove
 * @property {Move | null} hint
 * @property {Record<string, any>} draft
 * @property {Record<string, any>} notes
 * @property {string} path
 * @property {string | undefined} token
 * @property {AbortSignal} signal
 * @property {() => void} redraw
 * @property {(draft: Record<string, any>) => void} pick
 * @property {(move: Move) => unknown} play
 * @property {(seat: string) => unknown} playAs
 * @property {(move: Move) => unknown} explain
 */

/**
 * @typedef {object} SeatLook
 * @property {string} label For a seat without a name.
 * @property {string} colour
 * @property {Child} emblem Its shape tells seats apart where their colour does not.
 *
 * @typedef {object} Face How one kind looks and is played.
 * @property {URL} styleSheet
 * @property {string} blurb
 * @property {() => Child} cover
 * @property {Record<string, SeatLook>} seats
 * @property {{name: string, label: string, choices: [string | number, string][], initial: string | number}[]} options
 * @property {(table: Table) => Child} board
 * @property {(table: Table) => Child} controls
 * @property {(table: Table) => Child} [reference] What players look up now and then. On a phone it comes last.
 * @property {(table: Table, seat: string) => Child} standing A seat's line on the scoreboard.
 * @property {(table: Table) => string} prompt What the player is to do now.
 * @property {(table: Table, move: Move, entry?: Entry) => Child} describe Goes on from the mover's name. A hint has no entry.
 * @property {(game: Game) => string} [verdict] Why the game ended as it did.
 * @property {(game: Game) => string[]} [waitsFor] `to_move`, with the most urgent seat first.
 * @property {(move: Move) => boolean} [answersAnOffer] Whether the move must not outlive the version it was made at.
 * @property {(table: Table, move: Move) => unknown} [play] For moves that need more from the player.
 * @property {(table: Table, game: Game) => Promise<void>} [prepare] Fetches more, before a version is shown.
 */

export {};
