// Walking a maze on any tiling. A key, a swipe or a tap points somewhere on the page, and takes
// the open side that lies that way.

import { GraphMaze, distance } from "../boards/graph-maze.js";
import { GraphSheet } from "../boards/graph-sheet.js";
import { lineage } from "../boards/route.js";
import { h } from "../dom.js";
import { pictureGame } from "./picture-game.js";
import { routeGame } from "./route-game.js";

/** Clockwise from the right, an eighth of a turn apart. */
const COMPASS = [
  { name: "right", keys: ["arrowright"] },
  { name: "down right", keys: ["d", "pagedown"] },
  { name: "down", keys: ["arrowdown", "s"] },
  { name: "down left", keys: ["a", "end"] },
  { name: "left", keys: ["arrowleft"] },
  { name: "up left", keys: ["q", "home"] },
  { name: "up", keys: ["arrowup", "w"] },
  { name: "up right", keys: ["e", "pageup"] },
].map((point, place) => ({ ...point, angle: (place * Math.PI) / 4 }));

/** An open side farther round than this is not the one that the player meant. */
const WIDEST_ANGLE = 0.36 * Math.PI;
const REMARKS = { door: "", tunnel: "Under the bridge.", seam: "Over the seam, and in again." };
const WAYS = { door: "", tunnel: " under a bridge", seam: " over the seam" };

/** @type {(table: import("./table.js").Table) => import("./table.js").Game} */
export function graphMazeGame(table) {
  const { view } = table.question;
  if (!view.outlines) return pictureGame(table);
  const maze = new GraphMaze(view);
  return routeGame(table, maze, {
    tally: () => [],
    sheet: new GraphSheet(maze, view),
    steer: (parts) => steering(maze, view, parts),
    help:
      "Move with the buttons or the arrow keys, and on a slant with Q, E, A and D. Or tap a cell " +
      "along your corridor, or trace with the mouse. Swipe, or hold Shift with a key, to run to " +
      "the next turning. Steps that you retrace are not counted.",
  });
}

function steering(maze, view, { journey, flat, take, refuse }) {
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
    if (!best) return "A wall is in the way.";
    return second && off(second) - off(best) < 0.01 ? "Two ways lead there. Go on a slant." : best;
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

  function cellAt(point) {
    const gaps = view.centres.map((centre) => distance(centre, point));
    return gaps.reduce((best, gap, number) => (gap < gaps[best] ? number : best), 0);
  }

  /** The fewest steps to a cell along a corridor or a straight line, if there are any. */
  function stepsTo(number) {
    return maze
      .exits(journey.position)
      .flatMap((exit) => [follow(exit, alongCorridor), follow(exit, straightOn)])
      .map((steps) => steps.slice(0, steps.findIndex(({ to }) => to === number) + 1))
      .filter((steps) => steps.length)
      .sort((one, other) => one.length - other.length)[0];
  }

  let traced = null;
  const gestures = {
    swipe: (_, [right, down]) => go(exitToward(Math.atan2(down, right)), true),
    tap: (event) => {
      const [point, here] = [flat.pointAt(event), maze.centre(journey.position.number)];
      traced = cellAt(point);
      const steps = traced !== journey.position.number && stepsTo(traced);
      if (steps) walk(steps);
      else if (distance(here, point) > 0.5) go(exitToward(angleTo(here, point)));
    },
    trace: (event) => {
      const number = cellAt(flat.pointAt(event));
      const steps = number !== traced && stepsTo(number);
      if (steps && steps.length <= 2) walk(steps);
      traced = number;
    },
  };

  const buttons = COMPASS.map((point) =>
    h("button", {
      class: point.name.replace(" ", "-"),
      "aria-label": `Move ${point.name}`,
      onclick: () => goBy(point),
    }),
  );

  return {
    gestures,
    pad: h("div", { class: "pad compass", role: "group", "aria-label": "Moves" }, buttons),
    answer: (position) =>
      lineage(position, position.made).map(({ exit }) => exit.move).reverse().join(" "),
    crossing: ({ previous, exit }) => (exit ? REMARKS[maze.passage(previous.number, exit)] : ""),
    describe(position) {
      const here = `At ${maze.spoken(position.number)}.`;
      if (maze.isFinished(position)) return here;
      const ways = [...compassPoints()].map(
        ([{ name }, exit]) => name + WAYS[maze.passage(position.number, exit)],
      );
      return `${here} Open: ${ways.join(", ")}. The goal is at ${maze.spoken(view.goal)}.`;
    },
    press(key, isRunning) {
      const point = COMPASS.find(({ keys }) => keys.includes(key));
      if (point) goBy(point, isRunning);
      return Boolean(point);
    },
  };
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
