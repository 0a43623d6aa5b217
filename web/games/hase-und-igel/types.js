/**
 * @typedef {{team: string, position: number, salads: number, carrots: number, cards: string[]}} Hare
 * @typedef {{turn: number, start_team: string, board: string[], hares: Hare[]}} State
 */

export {};
