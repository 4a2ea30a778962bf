// Steering over a board of squares, be it a maze's or a snake's.

import { DIRECTIONS, DOWN, LEFT, MOVES, RIGHT, UP } from "../boards/geometry.js";
import { beside, centre, spoken } from "../boards/geometry.js";
import { movesTo } from "../boards/route.js";
import { t } from "../language.js";
import { COMPASS, openWays, padOf } from "./compass.js";

/** In the order of `DIRECTIONS`. */
const BEARINGS = DIRECTIONS.map((direction) => COMPASS[2 * direction]);

/**
 * @param {import("../boards/route.js").Course} course
 * @param {import("./route-game.js").Parts} parts
 * @param {{canRun: boolean, notInLine: string}} options
 * @returns {import("./route-game.js").Steering}
 */
export function squareSteering(course, { journey, take, refuse }, { canRun, notInLine }) {
  const { surface } = course;
  const go = (direction, isRunning) =>
    take(isRunning && canRun ? journey.run(direction) : MOVES[direction]);

  function ways(from) {
    return DIRECTIONS.map((direction) => ({
      move: MOVES[direction],
      position: course.advance(from, direction),
      at: centre(beside(from.cell, direction)),
      isSeam: surface.atSide(from.cell, direction),
    })).filter(({ position }) => typeof position !== "string");
  }

  return {
    ways,
    answer: movesTo,
    pad: padOf(BEARINGS, (bearing) => go(BEARINGS.indexOf(bearing))),
    placeOf: spoken,
    openWays: (position) =>
      openWays(
        ways(position).map(({ move, isSeam }) => [
          BEARINGS[MOVES.indexOf(move)],
          isSeam ? "seam" : "door",
        ]),
      ),
    crossing({ later, isBack }) {
      const { previous, direction, cell } = later;
      if (!surface.atSide(previous.cell, direction)) return "";
      const isMirrored = surface.twisted && direction % 2 === 0;
      if (!isMirrored) return t("Over the seam, and in at the other side.");
      const rows = [previous.cell[0] + 1, cell[0] + 1];
      const [from, to] = isBack ? rows.reverse() : rows;
      return t("Over the twisted seam: row {from} joins row {to}.", { from, to });
    },
    press(key, isRunning) {
      const direction = BEARINGS.findIndex(({ keys: [arrow] }) => arrow === key);
      if (direction >= 0) go(direction, isRunning);
      return direction >= 0;
    },
    swipe([right, down]) {
      if (Math.abs(right) > Math.abs(down)) go(right > 0 ? RIGHT : LEFT, true);
      else go(down > 0 ? DOWN : UP, true);
    },
    tap([x, y]) {
      const square = [Math.floor(y), Math.floor(x)];
      const isInLine = square.some((at, axis) => at === journey.position.cell[axis]);
      if (isInLine) take(journey.toward(square));
      else refuse(notInLine);
    },
  };
}
