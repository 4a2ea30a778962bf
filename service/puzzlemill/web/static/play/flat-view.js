// A maze or snake drawn flat. A board too large for its frame is seen through a window that follows
// the player, with a map of the whole beside it. Only the cells in the window are drawn.

import { centre, same, toward } from "../boards/geometry.js";
import { cellsBehind } from "../boards/route.js";
import { boxes, darkScheme, disc, label, lines, paint } from "../boards/scene.js";
import { h } from "../dom.js";

// The sides of a cell, in CSS pixels.
const [LEAST_CELL, LEAST_FITTED_CELL, WINDOWED_CELL, MOST_CELL] = [4, 12, 22, 96];
/** How near the player comes to the window's edge before it moves, as a share of its size. */
const LOOKAHEAD = 0.3;
const MAP_SIDE = 88;

export class FlatView {
  #course;
  #margin;
  #position;
  /** Null until the player zooms. */
  #chosenCell = null;
  #middle;
  #request = 0;
  #isHeld = false;
  #map = h("canvas", {
    class: "map",
    hidden: true,
    "aria-hidden": true,
    onpointerdown: (event) => this.#look(event),
    onpointermove: (event) => event.buttons && this.#look(event),
  });

  canvas = h("canvas", { class: "board" });
  element = h("div", { class: "flat" }, this.canvas, this.#map);

  /** @param {import("../boards/route.js").Course} course */
  constructor(course) {
    const { rows, cols, wrapsAcross, wrapsDown } = course.surface;
    this.#course = course;
    this.#margin = [wrapsAcross, wrapsDown].map((wraps) => (wraps ? 1.05 : 0.3));
    this.#middle = [cols / 2, rows / 2];
    this.element.style.aspectRatio = this.#extent.join(" / ");
    new ResizeObserver(() => this.show(this.#position)).observe(this.canvas);
    darkScheme.addEventListener("change", () => this.#redraw());
  }

  /** @param {import("../boards/route.js").Position} position */
  show(position) {
    this.#position = position;
    if (!this.canvas.clientWidth) return;
    if (this.#isHeld) return this.#redraw();
    this.#lookAt(
      centre(position.cell).map((at, axis) => {
        const slack = (0.5 - LOOKAHEAD) * this.#window[axis];
        return Math.min(Math.max(this.#middle[axis], at - slack), at + slack);
      }),
    );
  }

  zoom(factor) {
    const least = Math.max(this.#fittedCell, LEAST_CELL);
    this.#chosenCell = Math.max(Math.min(this.#cell * factor, MOST_CELL), least);
    this.show(this.#position);
  }

  /** Keep the window where it is, wherever the player goes, until `release`. */
  hold() {
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
    this.show(this.#position);
  }

  get cellPixels() {
    return this.#cell;
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = this.#corner;
    return [x + (clientX - left) / this.#cell, y + (clientY - top) / this.#cell];
  }

  /** The board's width and height with its margins, in cells. */
  get #extent() {
    const { rows, cols } = this.#course.surface;
    return [cols + 2 * this.#margin[0], rows + 2 * this.#margin[1]];
  }

  get #fittedCell() {
    const [width, height] = this.#extent;
    return Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height, MOST_CELL);
  }

  get #cell() {
    const fitted = this.#fittedCell;
    return Math.max(fitted, this.#chosenCell ?? (fitted < LEAST_FITTED_CELL ? WINDOWED_CELL : 0));
  }

  /** The window's width and height, in cells. */
  get #window() {
    return [this.canvas.clientWidth / this.#cell, this.canvas.clientHeight / this.#cell];
  }

  get #corner() {
    return this.#window.map((side, axis) => this.#middle[axis] - side / 2);
  }

  #lookAt(point) {
    this.#middle = point.map((at, axis) => {
      const whole = this.#extent[axis] / 2 - this.#margin[axis];
      const room = Math.max(0, (this.#extent[axis] - this.#window[axis]) / 2);
      return Math.min(Math.max(at, whole - room), whole + room);
    });
    this.#redraw();
  }

  #look(event) {
    const { rows, cols } = this.#course.surface;
    const { clientWidth, clientHeight } = this.#map;
    this.#map.setPointerCapture(event.pointerId);
    this.#lookAt([(event.offsetX / clientWidth) * cols, (event.offsetY / clientHeight) * rows]);
  }

  #redraw() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => {
      this.#drawBoard();
      this.#map.hidden = this.#cell <= this.#fittedCell;
      if (!this.#map.hidden) this.#drawMap();
    });
  }

  #drawBoard() {
    const { rows, cols } = this.#course.surface;
    const [[x, y], [width, height]] = [this.#corner, this.#window];
    const area = {
      top: Math.max(0, Math.floor(y)),
      left: Math.max(0, Math.floor(x)),
      bottom: Math.min(rows, Math.ceil(y + height)),
      right: Math.min(cols, Math.ceil(x + width)),
    };
    const context = cleared(this.canvas);
    const scale = this.#cell * devicePixelRatio;
    context.translate(Math.round(-x * scale), Math.round(-y * scale));
    const figures = this.#course.figures(this.#position);
    paint(context, [...this.#course.ground(area), ...figures, ...this.#gates()], scale);
  }

  /** A letter at each gate. Those beside the player are lit, and so are their twins. */
  #gates() {
    const { gates } = this.#course;
    const near = gates.filter(({ cell }) => same(cell, this.#position.cell));
    const [[x, y], [width, height]] = [this.#corner, this.#window];
    return gates.flatMap(({ name, cell, direction, at = toward(cell, direction, 1.08) }) => {
      if (at[0] < x || at[0] > x + width || at[1] < y || at[1] > y + height) return [];
      const size = Math.min(Math.max(0.4, 11 / this.#cell), 0.8) / (name.length > 1 ? 1.2 : 1);
      // Small letters stand lower than capitals.
      const letter = (colour) => label([at[0], at[1] - 0.08 * size], name, size, colour);
      return near.some((gate) => gate.name === name)
        ? [disc(at, Math.min(0.47, 0.8 * size), "seam"), letter("paper")]
        : [letter("seam")];
    });
  }

  #drawMap() {
    const { surface, start } = this.#course;
    const { rows, cols } = surface;
    const side = (cells) => `${Math.max(24, (MAP_SIDE * cells) / Math.max(rows, cols))}px`;
    Object.assign(this.#map.style, { width: side(cols), height: side(rows) });
    const context = cleared(this.#map);
    const [wide, high] = [this.#map.width / cols, this.#map.height / rows];
    const pixel = devicePixelRatio / Math.min(wide, high);
    const [[x, y], [width, height]] = [this.#corner, this.#window];
    const frame = [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]];
    const route = cellsBehind(this.#position, this.#position.length);
    const shapes = [
      boxes([[x, y, width, height]], "gap"),
      lines([frame], pixel, "seam"),
      lines(surface.strokes(route), 1.5 * pixel, "key"),
      disc(centre(start.cell), 4 * pixel, "start"),
      disc(centre(this.#course.aim(this.#position)), 4 * pixel, "key"),
      disc(centre(this.#position.cell), 3 * pixel, "cursor"),
    ];
    paint(context, shapes, wide, high);
  }
}

function cleared(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  return canvas.getContext("2d");
}
