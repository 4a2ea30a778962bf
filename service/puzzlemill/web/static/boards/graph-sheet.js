// A graph maze as the rectangle that the 3D view rolls up. The maze's own edges may zigzag, so
// what sticks out at one seam is drawn again inside the other.

import { Surface } from "./geometry.js";

const EVERYWHERE = { top: -Infinity, left: -Infinity, bottom: Infinity, right: Infinity };

export class GraphSheet {
  #maze;
  #copies;

  /**
   * @param {import("./graph-maze.js").GraphMaze} maze
   * @param {{surface: string, extent: number[], period: number[]}} view
   */
  constructor(maze, { surface, extent, period }) {
    const [cols, rows] = period;
    const [left, top] = extent.map((side, axis) => (side - period[axis]) / 2);
    this.#maze = maze;
    this.surface = new Surface({ surface, rows, cols });
    this.start = maze.start;
    const { twisted, wrapsDown } = this.surface;
    this.#copies = [0, -1, 1].flatMap((across) =>
      (wrapsDown ? [0, -1, 1] : [0]).map((down) => ([x, y]) => [
        x - left + across * cols,
        (twisted && across ? rows - (y - top) : y - top) + down * rows,
      ]),
    );
  }

  walk(position, moves) {
    return this.#maze.walk(position, moves);
  }

  ground() {
    return this.#maze.ground(EVERYWHERE).map((shape) => this.#repeated(shape));
  }

  figures(position, key) {
    return this.#maze.figures(position, key).map((shape) => this.#repeated(shape));
  }

  #repeated(shape) {
    if (shape.at) return { ...shape, at: this.#copies[0](shape.at) };
    const { rows, cols } = this.surface;
    const shows = (run) => run.some(([x, y]) => x > -1 && x < cols + 1 && y > -1 && y < rows + 1);
    const runs = shape.type === "lines" ? "strokes" : "outlines";
    const copies = this.#copies.flatMap((copy) => shape[runs].map((run) => run.map(copy)));
    return { ...shape, [runs]: copies.filter(shows) };
  }
}
