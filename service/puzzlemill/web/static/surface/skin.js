// The two pictures that clothe a form: the sheet with its shapes, and an atlas of its labels.

import { FONT, boxes, colourOf, lines, paint, sidesOf } from "../boards/scene.js";
import { PATCH } from "./mesh.js";

/** @typedef {import("../boards/scene.js").Shape} Shape */

// Every WebGL 2 device takes a texture of this size.
const MOST_PIXELS = 2048;
const MOST_PIXELS_A_CELL = 96;
// In smaller cells than this, walls and letters would be only a grey blur.
const LEAST_PIXELS_A_CELL = 3;

export class Skin {
  #board;
  #wide;
  #high;
  #ground = document.createElement("canvas");
  #tiles = new Map();

  sheet = document.createElement("canvas");
  atlas = document.createElement("canvas");
  /** The labels, each with its `tile` of the atlas. */
  labels = [];

  /**
   * @param {{surface: import("../boards/geometry.js").Surface, ground: Function}} board
   * @param {number} stretch A cell's width over its height on the form.
   */
  constructor(board, stretch) {
    const { rows, cols } = board.surface;
    const high = Math.min(
      MOST_PIXELS / rows,
      MOST_PIXELS / (cols * stretch),
      MOST_PIXELS_A_CELL / Math.min(stretch, 1),
    );
    for (const canvas of [this.sheet, this.#ground]) {
      canvas.width = Math.ceil(cols * high * stretch - 1e-6);
      canvas.height = Math.ceil(rows * high - 1e-6);
    }
    this.#board = board;
    this.#wide = this.sheet.width / cols;
    this.#high = this.sheet.height / rows;
    const area = { top: 0, left: 0, bottom: rows, right: cols };
    const isLegible = Math.min(this.#wide, this.#high) >= LEAST_PIXELS_A_CELL;
    this.#paint(this.#ground, [
      boxes([[0, 0, cols, rows]], "gap"),
      ...(isLegible ? board.ground(area) : []),
    ]);
  }

  /** @param {Shape[]} figures */
  dress(figures) {
    const { seams, edges } = sidesOf(this.#board.surface);
    const pixel = 1 / Math.min(this.#wide, this.#high);
    const shapes = figures.filter(({ type }) => type !== "label").map((it) => bolder(it, pixel));
    this.sheet.getContext("2d").drawImage(this.#ground, 0, 0);
    this.#paint(this.sheet, [
      lines(edges, Math.max(0.16, 9 * pixel), "ink"),
      ...shapes.filter(({ type }) => type === "boxes"),
      lines(seams, Math.max(0.1, 10 * pixel), "seam"),
      ...shapes.filter(({ type }) => type !== "boxes"),
    ]);
    this.#letter(figures.filter(({ type }) => type === "label"));
  }

  #paint(canvas, shapes) {
    paint(canvas.getContext("2d"), shapes, this.#wide, this.#high);
  }

  #letter(labels) {
    const keyOf = ({ text, colour }) => `${colour} ${text}`;
    if (!labels.every((label) => this.#tiles.has(keyOf(label)))) {
      this.#fillAtlas(new Map(labels.map((label) => [keyOf(label), label])));
    }
    this.labels = labels.map((label) => ({ ...label, tile: this.#tiles.get(keyOf(label)) }));
  }

  #fillAtlas(distinct) {
    const perSide = Math.ceil(Math.sqrt(distinct.size));
    const side = Math.min(128, Math.floor(MOST_PIXELS / perSide));
    this.atlas.width = this.atlas.height = perSide * side;
    const context = this.atlas.getContext("2d");
    context.font = `600 ${side / PATCH}px ${FONT}`;
    context.textAlign = "center";
    this.#tiles.clear();
    for (const [key, { text, colour }] of distinct) {
      const [col, row] = [this.#tiles.size % perSide, Math.floor(this.#tiles.size / perSide)];
      context.fillStyle = colourOf(colour);
      context.fillText(text, (col + 0.5) * side, (row + 0.5 + 0.36 / PATCH) * side, 0.92 * side);
      this.#tiles.set(key, [col / perSide, row / perSide, 1 / perSide]);
    }
  }
}

/** However fine the grid, the route and the player must be large enough to see. */
function bolder(shape, pixel) {
  if (shape.type === "disc") return { ...shape, radius: shape.radius * Math.max(1, 22 * pixel) };
  return shape.colour === "key" ? { ...shape, width: Math.max(shape.width, 6 * pixel) } : shape;
}
