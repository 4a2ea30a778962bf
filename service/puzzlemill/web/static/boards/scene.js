// Shapes in the manner of core/scene.py, and how they go onto a canvas. One unit is one cell, and a
// colour is the name of a custom property, so one scene serves both themes, flat and in 3D.

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{type: "lines" | "boxes" | "polygons" | "disc" | "label", colour: string}} Shape */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Area Whole cells. */

export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** @type {(strokes: Point[][], width: number, colour: string, dash?: number) => Shape} */
export const lines = (strokes, width, colour, dash = 0) => ({
  type: "lines", strokes, width, colour, dash,
});

/**
 * Rectangles, each as its left, top, width and height.
 * @type {(rectangles: number[][], colour: string) => Shape}
 */
export const boxes = (rectangles, colour) => ({ type: "boxes", rectangles, colour });

/** @type {(outlines: Point[][], colour: string) => Shape} */
export const polygons = (outlines, colour) => ({ type: "polygons", outlines, colour });

/** @type {(cells: import("./geometry.js").Cell[], colour: string) => Shape} */
export const squares = (cells, colour) =>
  boxes(cells.map(([row, col]) => [col, row, 1, 1]), colour);

/**
 * Like the radius, the `nudge` away from `at` does not grow when cells are stretched.
 * @type {(at: Point, radius: number, colour: string, nudge?: Point) => Shape}
 */
export const disc = (at, radius, colour, nudge = [0, 0]) => ({
  type: "disc", at, radius, colour, nudge,
});

/** @type {(at: Point, text: string, size: number, colour: string) => Shape} */
export const label = (at, text, size, colour) => ({ type: "label", at, text, size, colour });

/**
 * The lines between the cells of an area.
 * @type {(area: Area) => Point[][]}
 */
export const ruling = ({ top, left, bottom, right }) => [
  ...Array.from({ length: bottom - top + 1 }, (_, n) => [[left, top + n], [right, top + n]]),
  ...Array.from({ length: right - left + 1 }, (_, n) => [[left + n, top], [left + n, bottom]]),
];

/**
 * A grid's sides, as the seams and the true edges.
 * @param {import("./geometry.js").Surface} surface
 * @returns {{seams: Point[][], edges: Point[][]}}
 */
export function sidesOf({ rows, cols, wrapsAcross, wrapsDown }) {
  const sides = { seams: [], edges: [] };
  sides[wrapsAcross ? "seams" : "edges"].push([[0, 0], [0, rows]], [[cols, 0], [cols, rows]]);
  sides[wrapsDown ? "seams" : "edges"].push([[0, 0], [cols, 0]], [[0, rows], [cols, rows]]);
  return sides;
}

/**
 * @param {string} name
 * @returns {string} That colour in the present theme.
 */
export function colourOf(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Paint shapes, with the grid's corner at the context's origin.
 * @param {CanvasRenderingContext2D} context
 * @param {Shape[]} shapes
 * @param {number} wide A cell's width in pixels.
 * @param {number} [high] Its height. Lines and discs are sized by the lesser of the two.
 */
export function paint(context, shapes, wide, high = wide) {
  const pen = Math.min(wide, high);
  context.lineJoin = "round";
  for (const shape of shapes) {
    context.fillStyle = context.strokeStyle = colourOf(shape.colour);
    context.beginPath();
    if (shape.type === "lines") {
      for (const stroke of shape.strokes) {
        stroke.forEach(([x, y], place) => context[place ? "lineTo" : "moveTo"](x * wide, y * high));
      }
      context.lineWidth = Math.max(shape.width * pen, 1);
      context.lineCap = shape.dash ? "butt" : "round";
      context.setLineDash(shape.dash ? [shape.dash * pen] : []);
      context.stroke();
    } else if (shape.type === "boxes") {
      for (const [x, y, width, height] of shape.rectangles) {
        context.rect(x * wide, y * high, width * wide, height * high);
      }
      context.fill();
    } else if (shape.type === "polygons") {
      for (const outline of shape.outlines) {
        outline.forEach(([x, y], place) => context[place ? "lineTo" : "moveTo"](x * wide, y * high));
      }
      context.fill();
    } else if (shape.type === "disc") {
      const { at, nudge, radius } = shape;
      const [x, y] = [at[0] * wide + nudge[0] * pen, at[1] * high + nudge[1] * pen];
      context.arc(x, y, radius * pen, 0, 2 * Math.PI);
      context.fill();
    } else {
      const [size, [x, y]] = [shape.size * pen, shape.at];
      context.font = `600 ${size}px ${FONT}`;
      context.textAlign = "center";
      // Capitals are centred on the point.
      context.fillText(shape.text, x * wide, y * high + 0.36 * size, 1.5 * size);
    }
  }
}
