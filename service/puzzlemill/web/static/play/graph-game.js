// Walking a maze on any tiling. A key, a swipe or a tap points somewhere on the page, and takes
// the open side that lies that way.

import { GraphMaze, distance } from "../boards/graph-maze.js";
import { GraphSheet } from "../boards/graph-sheet.js";
import { lineage } from "../boards/route.js";
import { t } from "../language.js";
import { COMPASS, openWays, padOf } from "./compass.js";
import { pictureGame } from "./picture-game.js";
import { routeGame } from "./route-game.js";

/** An open side farther round than this is not the one that the player meant. */
const WIDEST_ANGLE = 0.36 * Math.PI;

/** @type {(table: import("./table.js").Table) => import("./table.js").Game} */
export function graphMazeGame(table) {
  const { view } = table.question;
  if (!view.outlines) return pictureGame(table);
  const maze = new GraphMaze(view);
  return routeGame(table, maze, {
    sheet: new GraphSheet(maze, view),
    steer: (parts) => steering(maze, view, parts),
    help: t(
      "Move with the buttons or the arrow keys, and on a slant with Q, E, A and D. Or tap a cell " +
        "along your corridor, or drag your marker along. Swipe elsewhere, or hold Shift with a " +
        "key, to run to the next turning. Steps that you retrace are not counted.",
    ),
  });
}

/** @returns {import("./route-game.js").Steering} */
function steering(maze, view, { journey, take, refuse }) {
  const headingOf = ({ door }) => angleTo(maze.centre(journey.position.number), door);

  /** Each exit has a point of the compass to itself, so that the keys can reach them all. */
  function compassPoints() {
    const exits = maze.exits(journey.position);
    const { points } = closestPoints(exits.map(headingOf), COMPASS);
    return new Map(points.map((point, place) => [point, exits[place]]));
  }

  /** The exit nearest to a direction. Of two that are as near, it is not the way back. */
  function exitToward(angle) {
    const back = journey.position.previous?.number;
    const off = (exit) => turn(headingOf(exit), angle) + (exit.to === back ? 0.05 : 0);
    const [best, second] = maze
      .exits(journey.position)
      .filter((exit) => off(exit) < WIDEST_ANGLE)
      .sort((one, other) => off(one) - off(other));
    if (!best) return t("A wall is in the way.");
    const isTied = second && off(second) - off(best) < 0.01;
    return isTied ? t("Two ways lead there. Go on a slant.") : best;
  }

  /** The steps from an exit on, for as long as `next` picks one of the exits that lead onward. */
  function follow(exit, next) {
    const steps = [];
    for (let from = journey.position.number; exit; ) {
      steps.push(exit);
      const number = exit.to;
      const isLoop = number === journey.position.number;
      if (isLoop || maze.isFinished({ number }) || maze.passage(from, exit) === "seam") break;
      exit = next(maze.exits({ number }).filter(({ to }) => to !== from), exit);
      from = number;
    }
    return steps;
  }

  const alongCorridor = (onward) => onward.length === 1 && onward[0];
  const straightOn = (onward, last) => onward.find(({ move }) => move === last.move);
  const walk = (steps) => take(steps.map(({ move }) => move).join(" "));

  function go(exit, isRunning) {
    if (typeof exit === "string") refuse(exit);
    else walk(isRunning ? follow(exit, alongCorridor) : [exit]);
  }

  const goBy = (point, isRunning) =>
    go(compassPoints().get(point) ?? exitToward(point.angle), isRunning);

  /** The fewest steps to a cell along a corridor or a straight line, if there are any. */
  function stepsTo(number) {
    return maze
      .exits(journey.position)
      .flatMap((exit) => [follow(exit, alongCorridor), follow(exit, straightOn)])
      .map((steps) => steps.slice(0, steps.findIndex(({ to }) => to === number) + 1))
      .filter((steps) => steps.length)
      .sort((one, other) => one.length - other.length)[0];
  }

  function ways(from) {
    if (maze.isFinished(from)) return [];
    return maze.exits(from).map((exit) => {
      const isSeam = maze.passage(from.number, exit) === "seam";
      const at = isSeam ? letterBeyond(from.number, exit) : maze.centre(exit.to);
      return { move: exit.move, position: maze.advance(from, exit), at, isSeam };
    });
  }

  function letterBeyond(number, { door }) {
    const here = maze.centre(number);
    const isAhead = ({ at }) => turn(angleTo(here, at), angleTo(here, door)) < 0.01;
    // A weave's tunnel may reach the seam under another cell, and the letter is then that cell's.
    const gates = view.gates.filter(view.inset ? isAhead : ({ cell }) => cell === number);
    const letters = gates.map(({ at }) => at);
    return letters[nearest(letters, door)];
  }

  /** A tap is for a cell, or for the letter of a seam that the player stands at. */
  function tap(point) {
    const seams = ways(journey.position).filter(({ isSeam }) => isSeam);
    const targets = [...view.centres, ...seams.map(({ at }) => at)];
    const number = nearest(targets, point);
    if (number === journey.position.number) return;
    if (number >= view.centres.length) return take(seams[number - view.centres.length].move);
    const steps = distance(targets[number], point) <= 1 && stepsTo(number);
    if (steps) walk(steps);
    else refuse(t("Tap a cell along your corridor."));
  }

  return {
    ways,
    tap,
    swipe: ([right, down]) => go(exitToward(Math.atan2(down, right)), true),
    pad: padOf(COMPASS, goBy),
    answer: (position) =>
      lineage(position, position.made).map(({ exit }) => exit.move).reverse().join(" "),
    placeOf: (cell) => maze.spoken(maze.numberOf(cell)),
    openWays: ({ number }) =>
      openWays([...compassPoints()].map(([point, exit]) => [point, maze.passage(number, exit)])),
    crossing({ later: { previous, exit } }) {
      const passage = maze.passage(previous.number, exit);
      if (passage === "seam") return t("Over the seam, and in again.");
      return passage === "tunnel" ? t("Under the bridge.") : "";
    },
    press(key, isRunning) {
      const point = COMPASS.find(({ keys }) => keys.includes(key));
      if (point) goBy(point, isRunning);
      return Boolean(point);
    },
  };
}

/** The place in a list of the point that is nearest to another. */
function nearest(points, point) {
  const gaps = points.map((each) => distance(each, point));
  return gaps.reduce((best, gap, place) => (gap < gaps[best] ? place : best), 0);
}

const angleTo = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);

/** The angle between two directions, from 0 to π. */
const turn = (one, other) => Math.acos(Math.cos(one - other));

/** A different point of the compass for each angle, so that they are as close as can be. */
function closestPoints([angle, ...others], free) {
  if (angle === undefined) return { points: [], error: 0 };
  let best = { points: [], error: Infinity };
  for (const point of free.filter((each) => turn(each.angle, angle) < Math.PI / 2)) {
    const rest = closestPoints(others, free.filter((each) => each !== point));
    const error = rest.error + turn(point.angle, angle) ** 2;
    if (error < best.error) best = { points: [point, ...rest.points], error };
  }
  return best;
}
