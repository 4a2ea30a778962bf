// Walking a maze or steering a snake: the controls, and what the page says after each move.

import { DIRECTIONS, DIRECTION_NAMES, MOVES, centre, same, spoken } from "../boards/geometry.js";
import { Maze } from "../boards/maze.js";
import { movesTo } from "../boards/route.js";
import { Snake } from "../boards/snake.js";
import { h } from "../dom.js";
import { SurfaceViewer } from "../surface/viewer.js";
import { FlatView } from "./flat-view.js";
import { onGestures } from "./gestures.js";
import { Journey } from "./journey.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Game} Game */

const ARROW_KEYS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
const ZOOM_STEP = 1.4;
const SHARED_HELP =
  "Backspace or Z undoes, even a restart. Plus and minus zoom, and the small map moves a zoomed " +
  "view. Your route is checked when you finish.";

/** @type {(table: Table) => Game} */
export function mazeGame(table) {
  return routeGame(table, new Maze(table.question.view), {
    canRun: true,
    aimName: () => "The goal",
    tally: () => [],
    help:
      "Move with the arrow keys or buttons, tap a square in line with you, or trace with the " +
      "mouse. Swipe, or hold Shift with an arrow, to run to the next turning. Steps that you " +
      "retrace are not counted.",
  });
}

/** @type {(table: Table) => Game} */
export function snakeGame(table) {
  const { foods, target } = table.question.view;
  return routeGame(table, new Snake(table.question.view), {
    canRun: false,
    aimName: ({ eaten }) => (target ? "The ring" : `Food ${eaten + 1}`),
    tally: ({ eaten }) => (target ? [] : [`${eaten} of ${foods.length} eaten`]),
    help:
      "Steer with the arrow keys or buttons, swipe, or tap a square in line with the head." +
      (target ? "" : " The next food is solid, and a + means that a later one shares its square."),
  });
}

/** A board that is not of squares brings its own controls by `steer`, and a `sheet` for 3D. */
export function routeGame({ question, marker, saved, signal }, course, options) {
  const { canRun, aimName, tally, help, steer, sheet = course } = options;
  const { surface } = course;
  const journey = new Journey(course, saved.read());
  const flat = new FlatView(course);
  const viewer = surface.wrapsAcross ? new SurfaceViewer(sheet) : null;
  const score = h("p", { class: "score" });
  const remark = h("p", { class: "remark", "aria-live": "polite" });
  const whereabouts = h("p", { class: "visually-hidden", "aria-live": "polite" });
  const answer = () => (steering?.answer ?? movesTo)(journey.position);
  const check = () => marker.check(answer());

  function show() {
    const { position } = journey;
    const moves = `${position.made} ${position.made === 1 ? "move" : "moves"}`;
    score.textContent = [moves, ...tally(position)].join(" · ");
    whereabouts.textContent = (steering?.describe ?? describe)(position);
    say((steering?.crossing ?? crossing)(position));
    flat.show(position);
    viewer?.show(sheet.figures(position));
    viewer?.face(centre(position.cell));
    marker.clear();
    if (course.isFinished(position)) check();
  }

  function describe(position) {
    const here = `At ${spoken(position.cell)}.`;
    if (course.isFinished(position)) return here;
    const ways = journey.ways().map((way) => {
      const isSeam = surface.atSide(position.cell, way);
      return DIRECTION_NAMES[way] + (isSeam ? " over the seam" : "");
    });
    const aim = `${aimName(position)} is at ${spoken(course.aim(position))}.`;
    return `${here} Open: ${ways.join(", ") || "nothing"}. ${aim}`;
  }

  function crossing(position) {
    const { previous, direction, cell } = position;
    if (!journey.ways().length && !course.isFinished(position)) return "No move is left. Undo.";
    if (!position.made || !surface.atSide(previous.cell, direction)) return "";
    const isMirrored = surface.twisted && direction % 2 === 0;
    if (!isMirrored) return "Over the seam, and in at the other side.";
    return `Over the twisted seam: row ${previous.cell[0] + 1} joins row ${cell[0] + 1}.`;
  }

  function say(text, isRefusal = false) {
    remark.textContent = text;
    remark.classList.toggle("refusal", isRefusal);
  }

  /** Do something to the journey, which may refuse with a reason. */
  function act(change) {
    const before = journey.position;
    const refusal = change();
    if (refusal) say(refusal, true);
    if (journey.position === before) return;
    saved.write(journey.turns);
    show();
  }

  const take = (moves) => act(() => journey.take(moves));
  const undo = () => act(() => journey.undo());
  const go = (direction, isRunning) =>
    take(isRunning && canRun ? journey.run(direction) : MOVES[direction]);
  const steering = steer?.({ journey, flat, take, refuse: (reason) => say(reason, true) });

  // A mouse that has led the player over a seam, or scrolled the board, is no longer beside them.
  let traced = null;
  onGestures(flat.canvas, steering?.gestures ?? {
    swipe: (direction) => go(direction, true),
    tap: (event) => take(journey.toward((traced = flat.squareAt(event)))),
    trace: (event) => {
      const [square, { cell }] = [flat.squareAt(event), journey.position];
      const gaps = square.map((at, axis) => Math.abs(at - cell[axis]));
      const isInReach = Math.min(...gaps) === 0 && Math.max(...gaps) <= 2;
      if (isInReach && !same(square, traced)) take(journey.toward(square));
      traced = square;
    },
  });

  function press(event) {
    if (event.target !== document.body && !board.contains(event.target)) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const key = event.key.toLowerCase();
    if (event.altKey || (isCommand && key !== "z")) return;
    if (steering?.press(key, event.shiftKey)) return event.preventDefault();
    if (ARROW_KEYS.includes(event.key)) go(ARROW_KEYS.indexOf(event.key), event.shiftKey);
    else if (key === "z" || key === "backspace") undo();
    else if (key === "+" || key === "=") flat.zoom(ZOOM_STEP);
    else if (key === "-") flat.zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  const button = (text, onclick, attributes) => h("button", { onclick, ...attributes }, text);
  const arrows = DIRECTIONS.map((direction) =>
    button("", () => go(direction), {
      class: DIRECTION_NAMES[direction],
      "aria-label": `Move ${DIRECTION_NAMES[direction]}`,
    }),
  );
  const field = h(
    "div",
    {
      class: "field",
      tabindex: 0,
      role: "application",
      "aria-label": `${question.alt} Move with the arrow keys.`,
    },
    flat.element,
  );
  const board = h(
    "section",
    { class: "game", "data-wide": surface.cols > 1.5 * surface.rows, "aria-label": "The board" },
    field,
    h("div", { class: "readout" }, score, remark, whereabouts),
    h(
      "div",
      { class: "controls" },
      steering?.pad ?? h("div", { class: "pad", role: "group", "aria-label": "Moves" }, arrows),
      h(
        "div",
        { class: "actions" },
        button("Undo", undo),
        button("Restart", () => act(() => journey.restart())),
        button("−", () => flat.zoom(1 / ZOOM_STEP), { class: "zoom", "aria-label": "Zoom out" }),
        button("+", () => flat.zoom(ZOOM_STEP), { class: "zoom", "aria-label": "Zoom in" }),
        button("Check", check, { class: "primary" }),
      ),
    ),
    marker.element,
  );
  document.addEventListener("keydown", press, { signal });
  show();
  const begin = () => field.focus({ preventScroll: true, focusVisible: false });
  const adopt = (moves) => act(() => journey.restart(moves));
  return { board, viewer, help: [help, SHARED_HELP], answer, adopt, begin };
}
