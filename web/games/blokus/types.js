/**
 * @typedef {"blue" | "yellow" | "red" | "green"} Color
 * @typedef {{x: number, y: number}} Cell
 * @typedef {{kind: string, rotation: string, is_flipped: boolean}} Pose A piece, turned and then flipped.
 * @typedef {Pose & {position: Cell}} Placement
 * @typedef {{team: string, pieces: string[], in_game: boolean, mono_last: boolean, points: number}} Hand
 *
 * @typedef {object} State
 * @property {number} turn
 * @property {Color | null} color_to_move
 * @property {string} start_piece
 * @property {string[]} board
 * @property {Record<Color, Hand>} colors
 * @property {{cells?: Cell[]} | null} last_move
 */

export {};
