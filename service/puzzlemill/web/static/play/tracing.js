// Making a route follow a finger or the mouse, on any tiling. The pointer's path is cut into short
// pieces, and after each the player steps toward the cell that is nearest to the pointer.

import { centre } from "../boards/geometry.js";
import { distance } from "../boards/graph-maze.js";

/** @typedef {import("../boards/geometry.js").Point} Point */
/** @typedef {import("./route-game.js").Way} Way */

// In cells, but never fewer pixels than a finger can aim for.
const GRIP = { cells: 0.8, pixels: 24 };
const REACH = { cells: 0.75, pixels: 16 };
/** The length of a piece, in cells. */
const PIECE = 0.2;
/** A cell must be this much nearer than the player's, so that a shaky finger makes no moves. */
const GAIN = 0.25;

export class Tracer {
  #parts;
  #ways;
  /** @type {Point} */
  #pointer;
  /** False after a jump, such as over a seam, until the pointer is on the player again. */
  #isLeading = false;
  /** Where this stroke has been since then. A snake cannot reverse, so going back undoes these. */
  #passed = [];

  /** Whether the stroke has moved the player. */
  hasLed = false;

  /**
   * @param {import("./route-game.js").Parts} parts
   * @param {(position: any) => Way[]} ways
   */
  constructor(parts, ways) {
    this.#parts = parts;
    this.#ways = ways;
  }

  /** @param {PointerEvent} event */
  isOnPlayer(event) {
    return this.#grips(this.#parts.flat.pointAt(event));
  }

  /**
   * The board stays still until `end`, or it would slide on under the pointer.
   * @param {PointerEvent} event
   */
  begin(event) {
    this.#parts.flat.hold();
    this.#pointer = this.#parts.flat.pointAt(event);
    [this.#isLeading, this.hasLed, this.#passed] = [false, false, []];
  }

  /** @param {PointerEvent} event */
  follow(event) {
    const [from, to] = [this.#pointer, this.#parts.flat.pointAt(event)];
    const pieces = Math.ceil(distance(from, to) / PIECE) || 1;
    for (let piece = 0; piece <= pieces; piece++) {
      this.#pointer = from.map((at, axis) => at + ((to[axis] - at) * piece) / pieces);
      this.#isLeading ||= this.#grips(this.#pointer);
      if (this.#isLeading) this.#step();
    }
  }

  end() {
    this.#parts.flat.release();
  }

  get #player() {
    return centre(this.#parts.journey.position.cell);
  }

  #grips(point) {
    return distance(point, this.#player) <= this.#inCells(GRIP);
  }

  #inCells({ cells, pixels }) {
    return Math.max(cells, pixels / this.#parts.flat.cellPixels);
  }

  #step() {
    const { journey, take, undo } = this.#parts;
    const [here, away] = [this.#player, (point) => distance(point, this.#pointer)];
    // Looking two moves ahead lets a finger cut a corner.
    const goals = this.#ways(journey.position).flatMap((way) =>
      [way, ...(way.isSeam ? [] : this.#ways(way.position))].map(({ at }) => ({ way, at })),
    );
    if (this.#passed.length) goals.unshift({ way: null, at: this.#passed.at(-1) });
    const [best] = goals.sort((one, other) => away(one.at) - away(other.at));
    if (!best || away(best.at) > Math.min(this.#inCells(REACH), away(here) - GAIN)) return;
    this.hasLed = true;
    if (!best.way) {
      this.#passed.pop();
      undo();
      return;
    }
    take(best.way.move);
    if (best.way.isSeam) [this.#isLeading, this.#passed] = [false, []];
    else this.#passed.push(here);
  }
}
