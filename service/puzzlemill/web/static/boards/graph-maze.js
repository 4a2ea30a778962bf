// A maze on any tiling. Its view holds every outline, wall and exit, so no tiling is named here.

import { t } from "../language.js";
import { Surface, spoken } from "./geometry.js";
import { cellsBehind } from "./route.js";
import { disc, label, lines, polygons } from "./scene.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{move: string, to: number, door: Point}} Exit */

/**
 * @typedef {object} Position As for any course, but with the cell's number and the exit taken.
 * @property {number} number
 * @property {import("./geometry.js").Cell} cell
 * @property {number} made
 * @property {Position} [previous]
 * @property {Exit} [exit]
 */

const WALL_WIDTH = 0.13;
const ROUTE_WIDTH = 0.3;
/** The longest straight piece of a curve. */
const CHORD = 0.2;
/** Rounding moves a point by less than this. */
const TINY = 0.01;

export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

export class GraphMaze {
  #view;
  #cells;
  #numbers;
  #walls;
  #floors;
  #thresholds;

  constructor(view) {
    this.#view = view;
    // The views place a cell by its row and column, so here those are fractions.
    this.#cells = view.centres.map(([x, y]) => [y - 0.5, x - 0.5]);
    this.#numbers = new Map(this.#cells.map((cell, number) => [cell, number]));
    this.#walls = view.walls.map((wall) => this.#curved(wall));
    this.#thresholds = view.outlines.map((corners) => this.#curved([...corners, corners[0]]));
    this.#floors = view.inset ? view.outlines.flatMap((_, cell) => this.#corridor(cell)) : [];
    const [cols, rows] = view.extent;
    this.surface = Object.assign(new Surface({ surface: view.surface, rows, cols }), {
      strokes: (cells) => this.#strokes(cells),
    });
    this.gates = view.gates.map((gate) => ({ ...gate, cell: this.#cells[gate.cell] }));
    this.start = { number: view.start, cell: this.#cells[view.start], made: 0 };
  }

  /** @returns {Exit[]} */
  exits({ number }) {
    return this.#view.exits[number];
  }

  numberOf(cell) {
    return this.#numbers.get(cell);
  }

  centre(number) {
    return this.#view.centres[number];
  }

  /** A step back takes the last step off the route, so dead ends leave no trace in the answer. */
  advance(position, exit) {
    if (exit.to === position.previous?.number) return position.previous;
    const made = position.made + 1;
    return { number: exit.to, cell: this.#cells[exit.to], made, previous: position, exit };
  }

  /** @returns {Position | string} Where some moves lead, or why one of them is illegal. */
  walk(position, moves) {
    for (const move of moves.split(" ").filter(Boolean)) {
      const exit = this.exits(position).find((each) => each.move === move);
      if (this.isFinished(position)) return t("You have reached the goal.");
      if (!exit) return t("A wall is in the way.");
      position = this.advance(position, exit);
    }
    return position;
  }

  isFinished({ number }) {
    return number === this.#view.goal;
  }

  aim() {
    return this.#cells[this.#view.goal];
  }

  /** @returns {"door" | "tunnel" | "seam"} What a move from a cell goes through. */
  passage(number, { to, door }) {
    const gap = distance(door, this.#doorBetween(to, number));
    if (gap < TINY) return "door";
    return gap < 1 + TINY && this.#view.inset ? "tunnel" : "seam";
  }

  /** A cell as a person would name it. */
  spoken(number) {
    const { mask, row_lengths: lengths, hub } = this.#view;
    const symbols = mask?.join("");
    let place = number;
    if (symbols) {
      place = -1;
      for (let passed = 0; passed <= number; passed++) place = symbols.indexOf(".", place + 1);
    }
    let row = 0;
    while (place >= lengths[row]) place -= lengths[row++];
    if (!hub) return spoken([row, place]);
    if (!row) return t("the centre");
    const values = { row: row + 1, col: place + 1 };
    return t("ring {row} from the centre, cell {col} clockwise from the top", values);
  }

  ground({ top, left, bottom, right }) {
    const isNear = ([[x, y]]) => x > left - 2 && x < right + 2 && y > top - 2 && y < bottom + 2;
    const [outlines, { inset }] = [this.#thresholds.filter(isNear), this.#view];
    return [
      polygons(outlines, inset ? "gap" : "floor"),
      inset ? polygons(this.#floors.filter(isNear), "floor") : lines(outlines, 0.03, "ruling"),
      lines(this.#walls.filter(isNear), WALL_WIDTH * (1 - inset), "ink"),
    ];
  }

  figures(position, key) {
    const { start, goal, inset } = this.#view;
    const [at, scale] = [this.centre(position.number), 1 - inset / 2];
    const isAtAnEnd = position.number === start || position.number === goal;
    const end = (number, letter, colour) => [
      disc(this.centre(number), 0.38 * scale, colour),
      label(this.centre(number), letter, 0.52 * scale, "paper"),
    ];
    return [
      lines(this.#strokes(key ?? cellsBehind(position)), ROUTE_WIDTH * scale, "key"),
      disc(at, (isAtAnEnd ? 0.52 : 0.42) * scale, "cursor"),
      ...(isAtAnEnd ? [] : [disc(at, 0.3 * scale, "key"), disc(at, 0.12 * scale, "paper")]),
      ...end(start, "S", "start"),
      ...end(goal, "E", "key"),
    ];
  }

  #doorBetween(number, beyond) {
    return this.#view.exits[number].find(({ to }) => to === beyond).door;
  }

  /** A line through linked cells, which breaks off at each seam and tunnel. */
  #strokes(cells) {
    const numbers = cells.map((cell) => this.#numbers.get(cell));
    const strokes = [[this.centre(numbers[0])]];
    for (let place = 1; place < numbers.length; place++) {
      const [here, there] = [numbers[place - 1], numbers[place]];
      const [leaving, entering] = [this.#doorBetween(here, there), this.#doorBetween(there, here)];
      strokes.at(-1).push(this.#bend(here, leaving), leaving);
      if (distance(leaving, entering) > TINY) strokes.push([entering]);
      strokes.at(-1).push(this.#bend(there, entering));
    }
    strokes.at(-1).push(this.centre(numbers.at(-1)));
    return strokes.map((stroke) => this.#curved(stroke));
  }

  /** Where a route turns toward a door: at the centre, or in line with the door and the hub. */
  #bend(number, door) {
    const [centre, { hub }] = [this.centre(number), this.#view];
    return hub ? atRadius(hub, door, distance(hub, centre)) : centre;
  }

  /** Two points that are equally far from the hub are joined by an arc. */
  #curved(points) {
    const { hub } = this.#view;
    if (!hub) return points;
    return points.flatMap((point, place) => {
      const [last, radius] = [points[place - 1], distance(hub, point)];
      if (!last || radius < TINY || Math.abs(distance(hub, last) - radius) > TINY) return [point];
      const pieces = Math.ceil(distance(last, point) / CHORD);
      return Array.from({ length: pieces }, (_, piece) =>
        atRadius(hub, between(last, point, (piece + 1) / pieces), radius),
      );
    });
  }

  /** The floor between a cell's inset walls, and on to the walls of the cell beyond each door. */
  #corridor(number) {
    const { outlines, inset, exits } = this.#view;
    const centre = this.centre(number);
    const room = outlines[number].map((corner) => between(corner, centre, inset));
    const porches = exits[number].map(({ door }) =>
      room.map((point) => point.map((at, axis) => at + 2 * inset * (door[axis] - centre[axis]))),
    );
    return [room, ...porches];
  }
}

const between = (from, to, share) => from.map((at, axis) => at + (to[axis] - at) * share);

const atRadius = (hub, point, radius) => between(hub, point, radius / distance(hub, point));
