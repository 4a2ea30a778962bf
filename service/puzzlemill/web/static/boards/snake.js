// A snake's rules and picture, after engines/snake. Its body is the route's last `length` cells.

import { t } from "../language.js";
import { OFFSETS, RIGHT, Surface, centre, same } from "./geometry.js";
import { cellsBehind } from "./route.js";
import { boxes, disc, label, lines, ruling, sidesOf, squares } from "./scene.js";

const BODY_WIDTH = 0.56;
// A marathon's whole route, or all of its foods, would bury the board.
const MOVES_SHOWN = 40;
const FOODS_SHOWN = 12;

/** @implements {import("./route.js").Course} */
export class Snake {
  #view;
  #walls;

  constructor(view) {
    const surface = (this.surface = new Surface(view));
    this.#view = view;
    this.#walls = new Set(view.walls.map((cell) => surface.index(cell)));
    this.gates = surface.gates(
      (cell, direction) => !this.#isWall(cell) && !this.#isWall(surface.step(cell, direction)),
    );
    const laid = view.body.reduceRight((previous, cell) => ({ cell, previous }), undefined);
    this.start = { ...laid, made: 0, length: view.body.length, eaten: 0, isGrowing: false };
  }

  /** The snake's cells, head first. */
  body(position) {
    return cellsBehind(position, position.length);
  }

  advance(position, direction) {
    const cell = this.surface.step(position.cell, direction);
    const body = this.body(position);
    if (this.isFinished(position)) return t("The puzzle is finished.");
    if (!cell) return t("The snake cannot leave the board.");
    if (this.#isWall(cell)) return t("A wall is in the way.");
    if (same(cell, body[1])) return t("The snake cannot turn straight back.");
    // The tail moves first, so its cell is free, except on the move after a meal.
    if (!position.isGrowing) body.pop();
    if (body.some((segment) => same(segment, cell))) {
      return position.isGrowing && same(cell, body.at(-1))
        ? t("The snake would run into its own body: after a meal, the tail stays for a move.")
        : t("The snake would run into its own body.");
    }
    const isGrowing = same(cell, this.#view.foods[position.eaten]);
    return {
      cell,
      made: position.made + 1,
      previous: position,
      direction,
      length: body.length + 1,
      eaten: position.eaten + Number(isGrowing),
      isGrowing,
    };
  }

  isFinished(position) {
    const { foods, target } = this.#view;
    if (!target) return position.eaten === foods.length;
    return this.body(position).every((cell, place) => same(cell, target[place]));
  }

  aim(position) {
    const { foods, target } = this.#view;
    return target?.[0] ?? foods[position.eaten] ?? position.cell;
  }

  ground(area) {
    const { rows, cols, walls, target } = this.#view;
    const { seams, edges } = sidesOf(this.surface);
    const outline = (width, radius, colour) => [
      this.#line(target, width, colour),
      disc(centre(target[0]), radius, colour),
    ];
    return [
      boxes([[0, 0, cols, rows]], "floor"),
      lines(ruling(area), 0.025, "ruling"),
      squares(walls, "block"),
      lines(seams, 0.05, "seam", 0.125),
      lines(edges, 0.08, "ink"),
      ...(target ? [...outline(0.8, 0.48, "key"), ...outline(0.71, 0.435, "floor")] : []),
    ];
  }

  figures(position, key) {
    const body = this.body(position);
    const trail = cellsBehind(position, position.length + MOVES_SHOWN);
    const ahead = key?.slice(position.made, position.made + MOVES_SHOWN + 1);
    return [
      this.#line(trail, 0.1, "trail"),
      this.#line(body, BODY_WIDTH, "start"),
      // Where the body lies beside itself or fills the board, this shows which way it runs.
      this.#line(body, 0.05, "trail"),
      ...this.#spine(),
      ...(ahead ? [this.#line(ahead, 0.13, "key")] : []),
      ...this.#head(body),
      ...this.#foods(position),
    ];
  }

  #isWall(cell) {
    return this.#walls.has(this.surface.index(cell));
  }

  /** A wide line stops short of a seam's letter, but its round end still reaches the seam. */
  #line(cells, width, colour) {
    return lines(this.surface.strokes(cells, Math.min(0.5, 0.72 - width / 2)), width, colour);
  }

  #head([cell, neck]) {
    const at = centre(cell);
    const [down, right] = OFFSETS[neck ? this.surface.directionTo(neck, cell) : RIGHT];
    const nudge = (ahead, aside) => [right * ahead - down * aside, down * ahead + right * aside];
    const eyes = [-0.17, 0.17].flatMap((aside) => [
      disc(at, 0.11, "eye", nudge(0.13, aside)),
      disc(at, 0.055, "block", nudge(0.17, aside)),
    ]);
    return [disc(at, 0.41, "start"), ...eyes];
  }

  /** The target's course and a ring at its head, to go over a body that hides the outline. */
  #spine() {
    const { target } = this.#view;
    if (!target) return [];
    const at = centre(target[0]);
    return [
      this.#line(target, 0.1, "floor"),
      this.#line(target, 0.04, "key"),
      disc(at, 0.2, "key"),
      disc(at, 0.12, "floor"),
    ];
  }

  /** The next food is solid. A cell shows the first food still to come there, and "+" for more. */
  #foods({ cell: head, eaten }) {
    const coming = this.#view.foods.slice(eaten, eaten + FOODS_SHOWN);
    return coming.flatMap((cell, place) => {
      const isHere = (other) => same(other, cell);
      if (coming.findIndex(isHere) < place) return [];
      const text = `${eaten + place + 1}${coming.findLastIndex(isHere) > place ? "+" : ""}`;
      // Under the head, a food shrinks into a corner.
      const [scale, shift] = isHere(head) ? [0.55, 0.27] : [1, 0];
      const at = centre(cell).map((coordinate) => coordinate + shift);
      return [
        disc(at, 0.37 * scale, "key"),
        ...(place ? [disc(at, 0.32 * scale, "floor")] : []),
        label(at, text, Math.min(0.46, 0.8 / text.length) * scale, place ? "ink" : "paper"),
      ];
    });
  }
}
