// Walking a maze or steering a snake: the controls, and what the page says after each move.

import { centre } from "../boards/geometry.js";
import { Maze } from "../boards/maze.js";
import { Snake } from "../boards/snake.js";
import { h } from "../dom.js";
import { sentences, t, tn } from "../language.js";
import { SurfaceViewer } from "../surface/viewer.js";
import { FlatView } from "./flat-view.js";
import { onGestures } from "./gestures.js";
import { Journey } from "./journey.js";
import { squareSteering } from "./square-steering.js";
import { Tracer } from "./tracing.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Game} Game */
/** @typedef {import("../boards/geometry.js").Point} Point */
/** @typedef {import("../boards/route.js").Position} Position */

/**
 * @typedef {object} Parts What a steering is given.
 * @property {Journey} journey
 * @property {FlatView} flat
 * @property {(moves: string) => void} take
 * @property {() => void} undo
 * @property {(reason: string) => void} refuse
 */

/**
 * @typedef {object} Way A legal move.
 * @property {string} move
 * @property {Position} position
 * @property {Point} at Where to point for it: at the next cell, or at a seam's letter.
 * @property {boolean} isSeam
 */

/**
 * @typedef {object} Steering All that depends on the shape of the cells.
 * @property {(position: Position) => Way[]} ways
 * @property {(position: Position) => string} answer
 * @property {HTMLElement} pad
 * @property {(cell: import("../boards/geometry.js").Cell) => string} placeOf
 * @property {(position: Position) => string} openWays
 * @property {(step: import("./journey.js").Step) => string} crossing A remark on a seam or bridge.
 * @property {(key: string, isRunning: boolean) => boolean} press Whether the key is one that steers.
 * @property {(pixels: number[]) => void} swipe
 * @property {(point: Point) => void} tap
 */

const ZOOM_STEP = 1.4;
/** These keep the keys for themselves. */
const KEY_USERS = "input, select, textarea, dialog, .surface-frame";

/** @type {(table: Table) => Game} */
export function mazeGame(table) {
  const maze = new Maze(table.question.view);
  const notInLine = t("Tap a square in line with you.");
  return routeGame(table, maze, {
    steer: (parts) => squareSteering(maze, parts, { canRun: true, notInLine }),
    help: t(
      "Move with the arrow keys or buttons, tap a square in line with you, or drag your marker " +
        "along. Swipe elsewhere, or hold Shift with an arrow, to run to the next turning. Steps " +
        "that you retrace are not counted.",
    ),
  });
}

/** @type {(table: Table) => Game} */
export function snakeGame(table) {
  const { foods, target } = table.question.view;
  const snake = new Snake(table.question.view);
  const notInLine = t("Tap a square in line with the head.");
  return routeGame(table, snake, {
    steer: (parts) => squareSteering(snake, parts, { canRun: false, notInLine }),
    aim: (place, { eaten }) =>
      target
        ? t("The ring is at {place}.", { place })
        : t("Food {number} is at {place}.", { number: eaten + 1, place }),
    tally: ({ eaten }) => (target ? [] : [t("{eaten} of {all} eaten", { eaten, all: foods.length })]),
    help: sentences(
      t("Steer with the arrow keys or buttons, drag the head, swipe, or tap a square in line."),
      !target && t("The next food is solid, and a + means that a later one shares its square."),
    ),
  });
}

/** A board that is not of squares brings a `sheet` for 3D. */
export function routeGame({ question, marker, saved, signal }, course, options) {
  const { steer, help, aim = goalAt, tally = () => [], sheet = course } = options;
  const { surface } = course;
  const journey = new Journey(course, saved.read());
  const flat = new FlatView(course);
  const viewer = surface.wrapsAcross ? new SurfaceViewer(sheet) : null;
  const score = h("p", { class: "score" });
  const remark = h("p", { class: "remark", "aria-live": "polite" });
  const whereabouts = h("p", { class: "visually-hidden", "aria-live": "polite" });
  const answer = () => steering.answer(journey.position);
  const check = () => marker.check(answer());

  function show() {
    const { position } = journey;
    const moves = tn("{count} move", "{count} moves", position.made);
    score.textContent = [moves, ...tally(position)].join(" · ");
    whereabouts.textContent = describe(position);
    const isStuck = !steering.ways(position).length && !course.isFinished(position);
    const crossing = journey.step ? steering.crossing(journey.step) : "";
    say(isStuck ? t("No move is left. Undo.") : crossing);
    flat.show(position);
    viewer?.show(sheet.figures(position));
    viewer?.face(centre(position.cell));
    marker.clear();
    if (course.isFinished(position)) check();
  }

  function describe(position) {
    const here = t("At {place}.", { place: steering.placeOf(position.cell) });
    if (course.isFinished(position)) return here;
    const bound = aim(steering.placeOf(course.aim(position)), position);
    return sentences(here, steering.openWays(position), bound);
  }

  function say(text, isRefusal = false) {
    remark.textContent = text;
    remark.classList.toggle("refusal", isRefusal);
  }

  /** Do something to the journey, which may refuse with a reason. */
  function act(change) {
    const before = journey.position;
    const refusal = change();
    if (refusal) refuse(refusal);
    if (journey.position === before) return;
    saved.write(journey.turns);
    show();
  }

  const refuse = (reason) => say(reason, true);
  const take = (moves) => act(() => journey.take(moves));
  const undo = () => act(() => journey.undo());
  const adopt = (moves) => act(() => journey.restart(moves));
  const parts = { journey, flat, take, undo, refuse };
  const steering = steer(parts);

  onGestures(flat.canvas, {
    tracer: new Tracer(parts, steering.ways),
    tap: (event) => steering.tap(flat.pointAt(event)),
    swipe: steering.swipe,
    stray: () => refuse(t("To trace a route, start from where you are.")),
  });

  /** @returns {boolean} Whether the key is one of the game's. */
  function play(key, isShifted) {
    if (key === "z" || key === "backspace") undo();
    else if (key === "+" || key === "=") flat.zoom(ZOOM_STEP);
    else if (key === "-") flat.zoom(1 / ZOOM_STEP);
    else return steering.press(key, isShifted);
    return true;
  }

  // Keys play from any button too. They take the focus off it, so that Space will not press it.
  function press(event) {
    if (!board.isConnected || event.target.closest(KEY_USERS)) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const key = event.key.toLowerCase();
    if (event.altKey || (isCommand && key !== "z") || !play(key, event.shiftKey)) return;
    event.preventDefault();
    focus();
  }

  const button = (text, onclick, attributes) => h("button", { onclick, ...attributes }, text);
  const zoomButton = (sign, name, factor) =>
    button(sign, () => flat.zoom(factor), { class: "zoom", "aria-label": name });
  const field = h(
    "div",
    {
      class: "field",
      tabindex: 0,
      role: "application",
      "aria-label": sentences(question.alt, t("Move with the arrow keys.")),
    },
    flat.element,
  );
  const focus = () => field.focus({ preventScroll: true, focusVisible: false });
  const actions = h(
    "div",
    { class: "actions" },
    button(t("Undo"), undo),
    button(t("Restart"), () => adopt("")),
    zoomButton("−", t("Zoom out"), 1 / ZOOM_STEP),
    zoomButton("+", t("Zoom in"), ZOOM_STEP),
    button(t("Check"), check, { class: "primary" }),
  );
  const board = h(
    "section",
    {
      class: "game route",
      "data-wide": surface.cols > 1.5 * surface.rows,
      "aria-label": t("The board"),
    },
    field,
    h(
      "div",
      { class: "panel" },
      h("div", { class: "readout" }, score, remark, whereabouts),
      h("div", { class: "controls" }, steering.pad, actions),
      marker.element,
    ),
  );
  document.addEventListener("keydown", press, { signal });
  saved.onChange((turns) => {
    journey.replay(turns);
    show();
  }, signal);
  show();
  const sharedHelp = t(
    "Backspace or Z undoes, even a restart. Plus and minus zoom, and the small map moves a " +
      "zoomed view. Your route is checked when you finish.",
  );
  return { board, viewer, help: [help, sharedHelp], answer, adopt, focus, begin: focus };
}

const goalAt = (place) => t("The goal is at {place}.", { place });
