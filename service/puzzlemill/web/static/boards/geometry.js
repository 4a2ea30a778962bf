// Who neighbours whom on the five surfaces: the page's copy of core/surface.py and core/seams.py.

import { t, translatable } from "../language.js";

/** @typedef {[number, number]} Cell A row and a column, from 0. */
/** @typedef {[number, number]} Point Across and down from the top left corner, in cells. */
/** @typedef {{name: string, cell: Cell, direction: number}} Gate One side of a seam's crossing. */

/** Directions as drawn on the page. `direction ^ 2` is the opposite one. */
export const DIRECTIONS = [0, 1, 2, 3];
export const [RIGHT, DOWN, LEFT, UP] = DIRECTIONS;
export const MOVES = "RDLU";
export const DIRECTION_NAMES = ["right", "down", "left", "up"];
export const OFFSETS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

// Each is translated to follow "on a".
const TITLES = {
  cylinder: translatable("cylinder"),
  mobius: translatable("Möbius strip"),
  torus: translatable("torus"),
  klein: translatable("Klein bottle"),
};

export class Surface {
  /** @param {{surface: string, rows: number, cols: number}} view */
  constructor({ surface, rows, cols }) {
    this.name = surface;
    this.title = t(TITLES[surface] ?? surface);
    this.rows = rows;
    this.cols = cols;
    this.wrapsAcross = surface !== "plane";
    this.wrapsDown = surface === "torus" || surface === "klein";
    this.twisted = surface === "mobius" || surface === "klein";
  }

  /** The cell one move away, or null beyond an edge that is not glued. */
  step(cell, direction) {
    const { rows, cols } = this;
    const [row, col] = beside(cell, direction);
    if (col < 0 || col >= cols) {
      return this.wrapsAcross ? [this.twisted ? rows - 1 - row : row, (col + cols) % cols] : null;
    }
    if (row < 0 || row >= rows) return this.wrapsDown ? [(row + rows) % rows, col] : null;
    return [row, col];
  }

  /** Whether a move leaves the drawn grid, be it over a seam or off an edge. */
  atSide(cell, direction) {
    return !this.has(beside(cell, direction));
  }

  has([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  index([row, col]) {
    return row * this.cols + col;
  }

  /** The direction of the move from a cell to its neighbour. */
  directionTo(cell, neighbour) {
    return DIRECTIONS.find((direction) => same(this.step(cell, direction), neighbour));
  }

  /**
   * Both sides of every open crossing, named as in the printed picture.
   * @param {(cell: Cell, direction: number) => boolean} isOpen
   * @returns {Gate[]}
   */
  gates(isOpen) {
    const { rows, cols } = this;
    const exits = [
      ...Array.from({ length: rows }, (_, row) => [[row, cols - 1], RIGHT]),
      ...Array.from({ length: cols }, (_, col) => [[rows - 1, col], DOWN]),
    ];
    return exits
      .filter(([cell, direction]) => this.step(cell, direction) && isOpen(cell, direction))
      .flatMap(([cell, direction], number) => [
        { name: gateName(number), cell, direction },
        { name: gateName(number), cell: this.step(cell, direction), direction: direction ^ 2 },
      ]);
  }

  /**
   * A line through neighbouring cells, as one stroke for each stretch between seams.
   * @param {Cell[]} cells
   * @param {number} [reach] How far from a cell's centre a stroke runs on towards a seam.
   * @returns {Point[][]}
   */
  strokes(cells, reach = 0.5) {
    const strokes = [[centre(cells[0]), centre(cells[0])]];
    for (let place = 1; place < cells.length; place++) {
      const [cell, beyond] = [cells[place - 1], cells[place]];
      if (Math.abs(cell[0] - beyond[0]) + Math.abs(cell[1] - beyond[1]) > 1) {
        const direction = this.directionTo(cell, beyond);
        strokes.at(-1).push(toward(cell, direction, reach));
        strokes.push([toward(beyond, direction ^ 2, reach)]);
      }
      strokes.at(-1).push(centre(beyond));
    }
    return strokes;
  }
}

/** @type {(one: Cell | null, other: Cell | null) => boolean} */
export const same = (one, other) => !!one && !!other && one[0] === other[0] && one[1] === other[1];

/** @type {(cell: Cell) => Point} */
export const centre = ([row, col]) => [col + 0.5, row + 0.5];

/**
 * The next square on the page, which may lie outside the grid.
 * @type {(cell: Cell, direction: number) => Cell}
 */
export const beside = ([row, col], direction) => [
  row + OFFSETS[direction][0],
  col + OFFSETS[direction][1],
];

/**
 * The point that far from a cell's centre.
 * @type {(cell: Cell, direction: number, distance: number) => Point}
 */
export const toward = ([row, col], direction, distance) => [
  col + 0.5 + OFFSETS[direction][1] * distance,
  row + 0.5 + OFFSETS[direction][0] * distance,
];

/**
 * A cell as a person would name it.
 * @type {(cell: Cell) => string}
 */
export const spoken = ([row, col]) => t("row {row}, column {col}", { row: row + 1, col: col + 1 });

/** a … z, then aa, ab and so on. */
function gateName(number) {
  const leading = Math.floor(number / 26);
  return (leading ? gateName(leading - 1) : "") + String.fromCharCode(97 + (number % 26));
}
