// Zooming a crossword's grid within its frame, by buttons or by pinching. The browser's own zoom
// would push the clue off the screen.

import { h } from "../dom.js";
import { t } from "../language.js";

const STEP = 1.4;
const SMALLEST_SQUARE = 6;
const LARGEST_SQUARE = 80;

/** @typedef {{x: number, y: number}} Spot On the screen. */

export class GridZoom {
  #frame;
  #grid;
  #surface;
  /** The side of a square for each pixel between the fingers, while they pinch. */
  #pinchRatio = null;

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {import("../boards/geometry.js").Surface} surface
   */
  constructor(grid, surface) {
    this.#frame = grid.element;
    this.#grid = grid.element.firstElementChild;
    this.#surface = surface;
    const button = (sign, name, factor) => {
      const onclick = () => {
        this.#resize(this.#side * factor, middle(this.#grid.querySelector(".cursor")));
        grid.reveal();
      };
      return h("button", { class: "zoom", "aria-label": name, onclick }, sign);
    };
    this.buttons = [button("−", t("Zoom out"), 1 / STEP), button("+", t("Zoom in"), STEP)];
    for (const type of ["touchstart", "touchmove"]) {
      this.#frame.addEventListener(type, (event) => this.#pinch(event), { passive: false });
    }
  }

  get #side() {
    return this.#grid.clientWidth / this.#surface.cols;
  }

  /** @param {TouchEvent} event */
  #pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (event.type === "touchstart" || !this.#pinchRatio) this.#pinchRatio = this.#side / spread;
    const between = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    this.#resize(this.#pinchRatio * spread, between);
  }

  /**
   * @param {number} side Of a square, in pixels.
   * @param {Spot} pivot What lies there stays there.
   */
  #resize(side, pivot) {
    const before = this.#squaresBox();
    const allowed = Math.min(Math.max(side, this.#wholeSide()), LARGEST_SQUARE);
    this.#grid.style.setProperty("--square", `${Math.round(allowed)}px`);
    const after = this.#squaresBox();
    const scale = after.width / before.width;
    this.#frame.scrollBy(
      after.x + (pivot.x - before.x) * scale - pivot.x,
      after.y + (pivot.y - before.y) * scale - pivot.y,
    );
  }

  /** The side at which the whole grid shows, below which there is no more to see. */
  #wholeSide() {
    const [frame, grid, { rows, cols }] = [this.#frame, this.#grid, this.#surface];
    const tallest = parseFloat(getComputedStyle(frame).maxHeight) - 2 * frame.clientTop;
    const across = (frame.offsetWidth - 2 * frame.clientTop - 2 * grid.clientLeft) / cols;
    const down = (tallest - 2 * grid.clientTop) / rows;
    const side = Math.floor(Math.min(across, down, this.#side));
    return Math.max(side, SMALLEST_SQUARE);
  }

  #squaresBox() {
    return this.#grid.firstElementChild.getBoundingClientRect();
  }
}

/** @type {(element: Element) => Spot} */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
