/**
 * @typedef {{x: number, y: number}} Place With (0, 0) at the bottom left.
 * @typedef {Place & {team: string, weight: number}} Fish
 * @typedef {{turn: number, board: string[][], first_union: string | null, last_move: import("../../api/types.js").Move | null}} State
 */

export {};
