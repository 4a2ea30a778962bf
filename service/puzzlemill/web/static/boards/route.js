// What mazes and snakes share: a route is a chain of positions, each made from the one before.

import { t } from "../language.js";
import { MOVES } from "./geometry.js";

/** @typedef {import("./geometry.js").Cell} Cell */
/** @typedef {import("./scene.js").Shape} Shape */

/**
 * @typedef {object} Position It never changes, so undoing is going back to an earlier one.
 * @property {Cell} cell
 * @property {number} made How many moves led here.
 * @property {Position} [previous]
 * @property {number} [direction] Of the move from `previous`.
 */

/**
 * @typedef {object} Course A maze or a snake puzzle: its rules and its picture.
 * @property {import("./geometry.js").Surface} surface
 * @property {import("./geometry.js").Gate[]} gates
 * @property {Position} start
 * @property {(position: Position, direction: number) => Position | string} advance
 *   The position after a move, or why that move is illegal.
 * @property {(position: Position) => boolean} isFinished
 * @property {(position: Position) => Cell} aim Where the player is bound.
 * @property {(area: import("./scene.js").Area) => Shape[]} ground What never changes.
 * @property {(position: Position, key?: Cell[]) => Shape[]} figures
 *   What goes on the ground, with the cells of the solution if that is to be shown.
 */

/**
 * @param {Position} position
 * @param {number} [most]
 * @returns {Position[]} The position and those before it, latest first.
 */
export function lineage(position, most = Infinity) {
  const found = [];
  for (let each = position; each && found.length < most; each = each.previous) found.push(each);
  return found;
}

/** @type {(position: Position, most?: number) => Cell[]} */
export const cellsBehind = (position, most) => lineage(position, most).map(({ cell }) => cell);

/** @type {(position: Position) => string} */
export const movesTo = (position) =>
  lineage(position, position.made).map(({ direction }) => MOVES[direction]).reverse().join("");

/**
 * @param {Course} course
 * @param {Position} position
 * @param {string} moves
 * @returns {Position | string} Where the moves lead, or why one of them is illegal.
 */
export function walk(course, position, moves) {
  if (course.walk) return course.walk(position, moves);
  for (const move of moves) {
    if (!MOVES.includes(move)) return t("That is not a move.");
    position = course.advance(position, MOVES.indexOf(move));
    if (typeof position === "string") break;
  }
  return position;
}
