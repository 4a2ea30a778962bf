// A route in the making, with undo. It is saved as its turns, and rebuilt by playing them again.

import { DIRECTIONS, MOVES, same } from "../boards/geometry.js";
import { lineage, walk } from "../boards/route.js";

const RESTART = "restart";

/**
 * @typedef {object} Step One move, between a position and its `previous`.
 * @property {import("../boards/route.js").Position} later
 * @property {boolean} isBack Whether it led from the later position to the earlier.
 */

export class Journey {
  #course;
  #positions;

  /** What each undo would take back: some moves, a restart, or a restart and some moves. */
  turns = [];

  /**
   * The move that the player has just made, if the position came of one.
   * @type {Step | null}
   */
  step = null;

  /**
   * @param {import("../boards/route.js").Course} course
   * @param {string[]} turns
   */
  constructor(course, turns) {
    this.#course = course;
    this.replay(turns);
  }

  /** @param {string[]} turns They take the place of all that has been done. */
  replay(turns) {
    [this.#positions, this.turns] = [[this.#course.start], []];
    for (const turn of turns) if (this.take(turn)) break;
    this.step = null;
  }

  get position() {
    return this.#positions.at(-1);
  }

  /**
   * @param {string} turn
   * @returns {string | null} Why it is refused, if it is.
   */
  take(turn) {
    const from = turn.startsWith(RESTART) ? this.#course.start : this.position;
    const reached = walk(this.#course, from, turn.replace(RESTART, "").trim());
    if (typeof reached === "string") return reached;
    if (reached !== this.position) {
      this.step = lastStep(turn, this.position, reached);
      this.#positions.push(reached);
      this.turns.push(turn);
    }
    return null;
  }

  /** Go back to the start and then make some moves, as one turn. */
  restart(moves = "") {
    return this.take(`${RESTART} ${moves}`.trim());
  }

  undo() {
    if (!this.turns.length) return;
    const undone = this.#positions.pop();
    this.step = lastStep(this.turns.pop(), undone, this.position);
  }

  /** The moves that set off one way and follow the passage to the next choice, or over a seam. */
  run(direction) {
    const { surface } = this.#course;
    let [position, moves] = [this.position, ""];
    for (let ways = [direction]; ways.length === 1; ) {
      const [way] = ways;
      const isAtSeam = surface.atSide(position.cell, way);
      moves += MOVES[way];
      position = this.#course.advance(position, way);
      if (typeof position === "string" || isAtSeam) break;
      if (same(position.cell, this.position.cell)) break; // The passage is a loop.
      ways = DIRECTIONS.filter((next) => next !== (way ^ 2) && this.#allows(position, next));
    }
    return moves;
  }

  /** The legal moves in a straight line towards a square of the page, which may be over a seam. */
  toward([row, col]) {
    const [down, right] = [row - this.position.cell[0], col - this.position.cell[1]];
    const [steps, backOrOn] = Math.abs(right) > Math.abs(down) ? [right, "LR"] : [down, "UD"];
    const direction = MOVES.indexOf(backOrOn[Number(steps > 0)]);
    let [position, count] = [this.position, 0];
    while (count < Math.abs(steps) && this.#allows(position, direction)) {
      const isAtSeam = this.#course.surface.atSide(position.cell, direction);
      position = this.#course.advance(position, direction);
      count++;
      if (isAtSeam) break;
    }
    // If even the first is illegal, it is tried all the same, to be refused with its reason.
    return MOVES[direction].repeat(steps ? Math.max(count, 1) : 0);
  }

  #allows(position, direction) {
    return typeof this.#course.advance(position, direction) !== "string";
  }
}

/** @returns {Step | null} The last move of a turn, or of its undoing. */
function lastStep(turn, from, to) {
  // A restart is a jump, unless it ends one move away, as most hints do.
  if (turn.startsWith(RESTART)) {
    const [earlier, later] = from.made < to.made ? [from, to] : [to, from];
    const isStep = later.made === earlier.made + 1 && same(later.previous.cell, earlier.cell);
    return isStep ? { later, isBack: later === from } : null;
  }
  const later = lineage(from, from.made - to.made).at(-1);
  if (later?.previous === to) return { later, isBack: true };
  return { later: to, isBack: false };
}
