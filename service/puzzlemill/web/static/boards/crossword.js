// A crossword's entries, and its picture for the 3D view. Right-to-left writing mirrors the picture
// and nothing else.

import { DOWN, RIGHT, Surface, beside, centre, same } from "./geometry.js";
import { boxes, label, lines, squares } from "./scene.js";

/** @typedef {import("./geometry.js").Cell} Cell */

/**
 * @typedef {object} Entry A clue of the player's view, and:
 * @property {string} name Such as "1 across".
 * @property {number} way `RIGHT` or `DOWN`.
 * @property {Cell[]} cells
 * @property {import("./geometry.js").Gate[]} gates Both sides of each seam that it crosses.
 */

const BLOCK = "#";
// With fewer blocks than this they are black, like a newspaper's. More would drown the page.
const SOLID_SHARE = 0.43;
// How far round the surface the cursor may be from the front, as a share of the way round.
const IN_SIGHT = 0.23;

export class Crossword {
  #grid;
  #through = new Map();

  constructor(view) {
    const surface = (this.surface = new Surface(view));
    this.#grid = view.grid;
    this.isMirrored = view.writing === "rtl";
    this.scripts = view.scripts;
    this.cells = view.grid
      .flatMap((letters, row) => letters.map((_, col) => [row, col]))
      .filter((cell) => this.has(cell));
    this.isSolid = 1 - this.cells.length / (view.rows * view.cols) < SOLID_SHARE;
    this.gates = surface.gates((cell, way) => this.has(cell) && this.has(surface.step(cell, way)));
    /** @type {Entry[]} */
    this.entries = view.clues.map((clue) => {
      const way = clue.direction === "across" ? RIGHT : DOWN;
      const gates = this.gates.filter(
        ({ cell, direction }) => direction % 2 === way && clue.cells.some((it) => same(it, cell)),
      );
      return { ...clue, name: `${clue.number} ${clue.direction}`, way, gates };
    });
    for (const entry of this.entries) {
      for (const cell of entry.cells) {
        this.#through.set(surface.index(cell), [...this.entriesAt(cell), entry]);
      }
    }
  }

  /** Whether a cell holds a letter. */
  has([row, col]) {
    return this.#grid[row][col] !== BLOCK;
  }

  /** The letter that a cell shows from the start, or "". */
  given([row, col]) {
    return this.#grid[row][col];
  }

  /** @returns {Entry[]} */
  entriesAt(cell) {
    return this.#through.get(this.surface.index(cell)) ?? [];
  }

  /** The number of the entries that start in a cell, if any do. */
  numberAt(cell) {
    return this.entriesAt(cell).find(({ cells }) => same(cells[0], cell))?.number;
  }

  /** Where a cell is drawn. */
  drawn([row, col]) {
    return [row, this.isMirrored ? this.surface.cols - 1 - col : col];
  }

  ground() {
    const { rows, cols } = this.surface;
    return [
      boxes([[0, 0, cols, rows]], this.isSolid ? "block" : "gap"),
      this.#squares(this.cells, "floor"),
    ];
  }

  /**
   * @param {(cell: Cell) => string} letterAt
   * @param {Entry} entry The one to highlight.
   * @param {Cell} [cursor]
   */
  figures(letterAt, entry, cursor) {
    const outlines = (cells) =>
      cells
        .map((cell) => this.drawn(cell))
        .map(([y, x]) => [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]);
    const labels = this.cells.flatMap((cell) => {
      const [x, y] = centre(this.drawn(cell));
      const [letter, number] = [letterAt(cell), this.numberAt(cell)];
      if (letter) return [label([x, y], letter, 0.9, "ink")];
      return number ? [label([x, y], String(number), 0.62, "muted")] : [];
    });
    return [
      this.#squares(entry.cells, "word"),
      this.#squares(cursor ? [cursor] : [], "cursor"),
      lines(outlines(this.cells), 0.05, "muted"),
      lines(outlines(entry.cells), 0.08, "ink"),
      ...labels,
    ];
  }

  /**
   * The point to bring to the front so that an entry can be read: its middle, unless that would put
   * the cursor out of sight. It lies beyond the grid where the entry has crossed a seam.
   * @returns {import("./geometry.js").Point}
   */
  focus({ cells, way }, place = (cells.length - 1) / 2) {
    const slack = IN_SIGHT * (way === RIGHT ? this.surface.cols : this.surface.rows);
    const steps = Math.min(Math.max((cells.length - 1) / 2, place - slack), place + slack);
    const [first, second] = [cells[0], beside(cells[0], way)].map((it) => centre(this.drawn(it)));
    return first.map((start, axis) => start + (second[axis] - start) * steps);
  }

  #squares(cells, colour) {
    return squares(cells.map((cell) => this.drawn(cell)), colour);
  }
}
