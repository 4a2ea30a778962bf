// One frame's geometry: the sheet as the viewer sees it, and a patch of it for each label.
//
// Labels are not printed on the sheet, where half of them would be mirrored or upside down. Each is
// laid on anew in every frame, on the side that faces the viewer and the right way up.

import { clamp, mix } from "./forms.js";

/** @typedef {import("./forms.js").Vector} Vector */
/** @typedef {(u: number) => (v: number) => Vector} Sheet */

/** The viewer's distance, where the form just fits in a sphere of radius 1. */
export const EYE = 4.2;
/** A vertex is a position, a normal and a point of a texture. */
export const VERTEX_SIZE = 8;
/** A label's patch is this many times its font size, so that no glyph is cut off. */
export const PATCH = 1.5;

const STEPS_ACROSS = 180;
const MARGIN = 0.93;
const NUDGE = 1e-4;

/** A point's place on the screen, before the picture is fitted to its frame. */
export const projected = ([x, y, z]) => [x / (1 - z / EYE), y / (1 - z / EYE)];

const minus = (one, other) => [one[0] - other[0], one[1] - other[1], one[2] - other[2]];

/**
 * The sheet centred, scaled and turned before the viewer.
 * @param {import("./forms.js").Form} form
 * @param {import("./forms.js").Lie & {yaw: number, pitch: number}} pose
 * @returns {Sheet}
 */
export function inView(form, pose) {
  const { middle, radius } = extent(form.sheet({ ...pose, along: form.front, around: 0 }));
  const best = form.bestView(pose.rolled);
  const [yaw, pitch] = [best.yaw + pose.yaw, best.pitch + pose.pitch];
  const [yawSin, yawCos, pitchSin, pitchCos] = [yaw, pitch].flatMap((angle) => [
    Math.sin(angle),
    Math.cos(angle),
  ]);
  const sheet = form.sheet(pose);
  return (u) => {
    const section = sheet(u);
    return (v) => {
      const [x, y, z] = minus(section(v), middle);
      const near = z * yawCos - x * yawSin;
      return [
        (x * yawCos + z * yawSin) / radius,
        (y * pitchCos - near * pitchSin) / radius,
        (near * pitchCos + y * pitchSin) / radius,
      ];
    };
  };
}

/**
 * @param {Sheet} sheet
 * @param {number} stepsDown
 * @returns {{vertices: Float32Array, triangles: Uint32Array, outline: number[][]}}
 *   With the least and greatest coordinates of the sheet on the screen.
 */
export function meshOf(sheet, stepsDown) {
  const points = sampled(sheet, STEPS_ACROSS, stepsDown);
  const vertices = new Float32Array((STEPS_ACROSS + 1) * (stepsDown + 1) * VERTEX_SIZE);
  let filled = 0;
  points.forEach((section, i) => {
    const [before, after] = [points[i - 1] ?? section, points[i + 1] ?? section];
    section.forEach((point, j) => {
      const across = minus(after[j], before[j]);
      const up = minus(section[j - 1] ?? point, section[j + 1] ?? point);
      for (let axis = 0; axis < 3; axis++) {
        const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
        vertices[filled + axis] = point[axis];
        vertices[filled + 3 + axis] = across[next] * up[last] - across[last] * up[next];
      }
      vertices[filled + 6] = i / STEPS_ACROSS;
      vertices[filled + 7] = j / stepsDown;
      filled += VERTEX_SIZE;
    });
  });
  const triangles = lattices(1, STEPS_ACROSS, stepsDown);
  return { vertices, triangles, outline: bounds(points.flat().map(projected)) };
}

/**
 * The scale and centre that fill a frame with an outline. Zooming closes in on `focus`.
 * @param {number[][]} outline
 * @param {number} aspect The frame's width over its height.
 * @param {number} zoom
 * @param {Vector} focus
 * @returns {number[]} The scale across and up, then the centre.
 */
export function framing([least, most], aspect, zoom, focus) {
  const [width, height] = [most[0] - least[0], most[1] - least[1]];
  const scale = 2 * MARGIN * zoom * Math.min(aspect / width, 1 / height);
  const middle = projected(focus).map((at, axis) =>
    mix(at, (least[axis] + most[axis]) / 2, zoom ** -2),
  );
  return [scale / aspect, scale, ...middle];
}

/**
 * A patch of the sheet for each label. Its triangles run anticlockwise on the screen wherever the
 * text reads properly, so culling the others leaves nothing mirrored.
 * @param {Sheet} sheet
 * @param {{rows: number, cols: number}} grid
 * @param {{at: number[], size: number, tile: number[]}[]} labels
 *   `tile` is the left, top and side of the label's square in the atlas.
 * @returns {{vertices: Float32Array, triangles: Uint32Array}}
 */
export function patchesOf(sheet, { rows, cols }, labels) {
  // The fewer the cells, the more of the curve a patch has to follow.
  const steps = clamp(Math.ceil(36 / Math.min(rows, cols)), 1, labels.length > 400 ? 2 : 8);
  const vertices = new Float32Array(labels.length * (steps + 1) ** 2 * VERTEX_SIZE);
  let filled = 0;
  for (const { at, size, tile } of labels) {
    const [u, v] = [at[0] / cols, at[1] / rows];
    const [right, down] = axesAt(sheet, u, v, rows, cols);
    for (let i = 0; i <= steps; i++) {
      for (let j = 0; j <= steps; j++) {
        const [x, y] = [i, j].map((step) => (step / steps - 0.5) * size * PATCH);
        vertices.set(sheet(u + x * right[0] + y * down[0])(v + x * right[1] + y * down[1]), filled);
        vertices[filled + 6] = tile[0] + (tile[2] * i) / steps;
        vertices[filled + 7] = tile[1] + (tile[2] * j) / steps;
        filled += VERTEX_SIZE;
      }
    }
  }
  return { vertices, triangles: lattices(labels.length, steps, steps) };
}

/**
 * A cell's width and height in space.
 * @param {Sheet} sheet
 * @param {number} u
 * @param {number} v
 * @param {{rows: number, cols: number}} grid
 * @returns {number[]}
 */
export function cellSize(sheet, u, v, { rows, cols }) {
  const here = sheet(u)(v);
  return [
    Math.hypot(...minus(sheet(u + NUDGE)(v), here)) / NUDGE / cols,
    Math.hypot(...minus(sheet(u)(v + NUDGE), here)) / NUDGE / rows,
  ];
}

/** The steps over the sheet that go one em to a label's right, and one em down it. */
function axesAt(sheet, u, v, rows, cols) {
  const [wide, high] = cellSize(sheet, u, v, { rows, cols });
  // A glyph keeps its own proportions, but takes a little of the room in a stretched cell.
  const [perU, perV] = [
    Math.min(1, (1.25 * high) / wide) / cols,
    Math.min(1, (1.25 * wide) / high) / rows,
  ];
  const here = projected(sheet(u)(v));
  const [across, down] = [sheet(u + NUDGE * perU)(v), sheet(u)(v + NUDGE * perV)].map((point) =>
    projected(point).map((at, axis) => at - here[axis]),
  );
  const side = across[0] * down[1] - across[1] * down[0] < 0 ? 1 : -1;
  // The turn that best stands the glyph up is drawn towards a quarter turn, in line with the grid.
  let angle = Math.atan2(-side * across[1] - down[0], side * across[0] - down[1]);
  for (let pull = 0; pull < 3; pull++) angle -= Math.sin(4 * angle) / 4;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [
    [side * cos * perU, -sin * perV],
    [side * sin * perU, cos * perV],
  ];
}

function sampled(sheet, stepsAcross, stepsDown) {
  return Array.from({ length: stepsAcross + 1 }, (_, i) => {
    const section = sheet(i / stepsAcross);
    return Array.from({ length: stepsDown + 1 }, (_, j) => section(j / stepsDown));
  });
}

function bounds(points) {
  return [Math.min, Math.max].map((pick) =>
    points[0].map((first, axis) => points.reduce((best, point) => pick(best, point[axis]), first)),
  );
}

function extent(sheet) {
  const points = sampled(sheet, 32, 8).flat();
  const [least, most] = bounds(points);
  const middle = least.map((at, axis) => (at + most[axis]) / 2);
  const radius = Math.max(...points.map((point) => Math.hypot(...minus(point, middle))));
  return { middle, radius };
}

/** The triangles of some lattices whose vertices are listed one after another, column by column. */
function lattices(count, stepsAcross, stepsDown) {
  const triangles = new Uint32Array(count * stepsAcross * stepsDown * 6);
  let filled = 0;
  for (let lattice = 0; lattice < count; lattice++) {
    for (let i = 0; i < stepsAcross; i++) {
      for (let j = 0; j < stepsDown; j++, filled += 6) {
        const left = (lattice * (stepsAcross + 1) + i) * (stepsDown + 1) + j;
        const right = left + stepsDown + 1;
        triangles.set([left, left + 1, right, right, left + 1, right + 1], filled);
      }
    }
  }
  return triangles;
}
