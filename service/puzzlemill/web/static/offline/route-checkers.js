// Marking a route by walking it on the page's own boards. Any route that keeps the rules is right,
// so the page holds no key: only the length of the shortest known.

import { MOVES, spoken } from "../boards/geometry.js";
import { GraphMaze } from "../boards/graph-maze.js";
import { Maze } from "../boards/maze.js";
import { walk } from "../boards/route.js";
import { Snake } from "../boards/snake.js";
import { sentences, t, tn } from "../language.js";

/** @typedef {Partial<import("../play/marker.js").Verdict>} Verdict */
/** @typedef {{length: number, optimal?: boolean}} Scheme */

/** @type {(view: any, scheme: Scheme, route: string) => Verdict} */
export function checkMaze(view, { length }, route) {
  const { moves, step, isGoal, name } = (view.links ? onGraph : onSquares)(view, route);
  let cell = view.start;
  for (const [made, move] of moves.entries()) {
    const beyond = step(cell, move);
    if (beyond === null) {
      const misstep = { number: made + 1, place: name(cell) };
      return wrong(t("Move {number} from {place} follows no passage.", misstep));
    }
    cell = beyond;
  }
  if (!isGoal(cell)) {
    return wrong(t("The route ends at {place}, not at the goal.", { place: name(cell) }));
  }
  if (moves.length > length) return right(moves.length, t("There is a shorter one."), false);
  return right(length, t("It is a shortest route."), true);
}

/** @type {(view: any, scheme: Scheme, route: string) => Verdict} */
export function checkSnake(view, { length, optimal }, route) {
  const snake = new Snake(view);
  const end = walk(snake, snake.start, route);
  if (typeof end === "string") return wrong(end);
  if (!snake.isFinished(end)) return wrong(whyUnfinished(view, end));
  if (end.made > length) return right(end.made, t("There is a shorter one."), false);
  if (optimal && end.made === length) return right(end.made, t("No route is shorter."), true);
  return right(end.made, t("No shorter one is known, but it is not proven shortest."), null);
}

// A maze's own `advance` rubs out retraced steps and stops at the goal. The rules do neither.

function onSquares(view, route) {
  const maze = new Maze(view);
  return {
    moves: Array.from(route, (move) => MOVES.indexOf(move)),
    step: (cell, way) => (maze.isOpen(cell, way) ? maze.surface.step(cell, way) : null),
    isGoal: (cell) => maze.isFinished({ cell }),
    name: spoken,
  };
}

function onGraph(view, route) {
  return {
    moves: route.split(" ").filter(Boolean),
    step: (number, move) => view.exits[number].find((exit) => exit.move === move)?.to ?? null,
    isGoal: (number) => number === view.goal,
    name: (number) => new GraphMaze(view).spoken(number),
  };
}

function whyUnfinished({ target, foods }, { eaten }) {
  if (target) return t("The route ends with the snake not in the target pose.");
  return tn(
    "The route ends with {eaten} of {count:,} food eaten.",
    "The route ends with {eaten} of {count:,} foods eaten.",
    foods.length,
    { eaten },
  );
}

const wrong = (reason) => ({ correct: false, reason });

function right(length, rank, shortest) {
  const taken = tn("The route takes {count:,} move.", "The route takes {count:,} moves.", length);
  return { correct: true, reason: sentences(taken, rank), shortest };
}
