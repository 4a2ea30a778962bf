// A maze's rules and picture, after engines/maze.

import { t } from "../language.js";
import { DOWN, LEFT, RIGHT, Surface, UP, centre, same } from "./geometry.js";
import { cellsBehind } from "./route.js";
import { boxes, disc, label, lines, ruling, sidesOf } from "./scene.js";

const WALL_WIDTH = 0.13;
const ROUTE_WIDTH = 0.3;

/** @implements {import("./route.js").Course} */
export class Maze {
  #view;

  constructor(view) {
    this.#view = view;
    this.surface = new Surface(view);
    this.gates = this.surface.gates((cell, direction) => this.isOpen(cell, direction));
    this.start = { cell: view.start, made: 0 };
  }

  isOpen(cell, direction) {
    if (!this.#isFloor(cell)) return false;
    const { style, grid } = this.#view;
    if (style === "walls") return Boolean((parseInt(grid[cell[0]][cell[1]], 16) >> direction) & 1);
    const beyond = this.surface.step(cell, direction);
    return beyond !== null && this.#isFloor(beyond);
  }

  /** A step back takes the last step off the route, so dead ends leave no trace in the answer. */
  advance(position, direction) {
    const cell = this.surface.step(position.cell, direction);
    if (this.isFinished(position)) return t("You have reached the goal.");
    if (!cell) return t("That is the edge of the maze.");
    if (!this.isOpen(position.cell, direction)) return t("A wall is in the way.");
    if (same(cell, position.previous?.cell)) return position.previous;
    return { cell, made: position.made + 1, previous: position, direction };
  }

  isFinished({ cell }) {
    return same(cell, this.#view.goal);
  }

  aim() {
    return this.#view.goal;
  }

  ground(area) {
    return this.#view.style === "walls" ? this.#walls(area) : this.#tiles(area);
  }

  figures(position, key) {
    const { start, goal } = this.#view;
    const at = centre(position.cell);
    const isAtAnEnd = same(position.cell, start) || same(position.cell, goal);
    return [
      lines(this.surface.strokes(key ?? cellsBehind(position)), ROUTE_WIDTH, "key"),
      disc(at, isAtAnEnd ? 0.52 : 0.42, "cursor"),
      ...(isAtAnEnd ? [] : [disc(at, 0.3, "key"), disc(at, 0.12, "paper")]),
      disc(centre(start), 0.38, "start"),
      label(centre(start), "S", 0.52, "paper"),
      disc(centre(goal), 0.38, "key"),
      label(centre(goal), "E", 0.52, "paper"),
    ];
  }

  #isFloor(cell) {
    return this.surface.has(cell) && this.#view.grid[cell[0]][cell[1]] !== "*";
  }

  #walls(area) {
    const isFloor = (cell) => this.#isFloor(cell);
    const isWall = (cell, side) => isFloor(cell) && !this.isOpen(cell, side);
    return [
      boxes(patches(area, isFloor), "floor"),
      lines(borders(area, isFloor), 0.03, "ruling"),
      lines(borders(area, isWall), WALL_WIDTH, "ink"),
    ];
  }

  #tiles(area) {
    const { seams, edges } = sidesOf(this.surface);
    return [
      boxes(patches(area, (cell) => this.#isFloor(cell)), "floor"),
      lines(ruling(area), 0.03, "ruling"),
      boxes(patches(area, (cell) => !this.#isFloor(cell)), "block"),
      lines(seams, 0.07, "seam", 0.125),
      lines(edges, WALL_WIDTH, "ink"),
    ];
  }
}

/** The marked cells of an area, merged into rectangles one row high. */
function patches({ top, left, bottom, right }, isMarked) {
  const found = runs(top, bottom, left, right, (row, col) => isMarked([row, col]));
  return found.map(([row, first, stop]) => [first, row, stop - first, 1]);
}

/** The marked sides of an area's cells, merged into the fewest straight strokes. */
function borders({ top, left, bottom, right }, isMarked) {
  const isLevel = (y, col) => isMarked([y, col], UP) || isMarked([y - 1, col], DOWN);
  const isUpright = (x, row) => isMarked([row, x], LEFT) || isMarked([row, x - 1], RIGHT);
  return [
    ...runs(top, bottom + 1, left, right, isLevel).map(([y, from, to]) => [[from, y], [to, y]]),
    ...runs(left, right + 1, top, bottom, isUpright).map(([x, from, to]) => [[x, from], [x, to]]),
  ];
}

/** The line, first place and stopping place of each run of marks along some lines. */
function runs(firstLine, stopLine, firstPlace, stopPlace, isMarked) {
  const found = [];
  for (let line = firstLine; line < stopLine; line++) {
    for (let place = firstPlace; place < stopPlace; place++) {
      const first = place;
      while (place < stopPlace && isMarked(line, place)) place++;
      if (place > first) found.push([line, first, place]);
    }
  }
  return found;
}
