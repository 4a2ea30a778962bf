// The 3D view as an element: a stage, and the ways to turn, zoom and unroll what is on it.

import { fill, h } from "../dom.js";
import { t, translatable } from "../language.js";
import { Form, nearest } from "./forms.js";
import { Motion, reducedMotion } from "./motion.js";
import { Stage } from "./stage.js";

const KEY_TURN = Math.PI / 12;
const ZOOM_STEP = 1.5;
const GLUING = {
  cylinder: translatable("The left and right edges are joined along the blue seam."),
  mobius: translatable(
    "The sides join at the blue seam after a half twist, so the top row meets the bottom.",
  ),
  torus: translatable("Left is joined to right, and top to bottom, along the blue seams."),
  klein: translatable(
    "Top is joined to bottom. The tube then passes through itself to join its ends, mirrored.",
  ),
};

export class SurfaceViewer extends HTMLElement {
  #board;
  #form;
  #motion;
  #stage = null;
  #figures = [];
  #dragged = null;
  #connection;
  #frame;
  #turnButton = h("button", { type: "button", onclick: () => this.#toggleTurning() });
  #rollButton = h("button", { type: "button", onclick: () => this.#toggleRolled() });

  /** @param {object} board A maze, snake or crossword on a glued surface. */
  constructor(board) {
    super();
    this.#board = board;
    this.#form = new Form(board.surface);
    this.#motion = new Motion(this.#form.front);
    this.#frame = h("div", {
      class: "surface-frame",
      tabindex: 0,
      role: "application",
      "aria-label": t(
        "The puzzle on a {surface}, in 3D. Arrow keys turn it, plus and minus zoom, Space pauses " +
          "and Home puts it back.",
        { surface: board.surface.title },
      ),
      onkeydown: (event) => this.#press(event),
      onpointerdown: (event) => this.#grab(event),
      onpointermove: (event) => this.#drag(event),
      onlostpointercapture: () => (this.#dragged = null),
    });
  }

  connectedCallback() {
    const { name, title } = this.#board.surface;
    this.#stage = new Stage(this.#board, this.#form, this.#motion);
    this.#connection = new AbortController();
    this.toggleAttribute("unavailable", !this.#stage.canDraw);
    if (!this.#stage.canDraw) {
      const apology = t("This browser has no WebGL 2, so it cannot show the {surface} in 3D.", {
        surface: title,
      });
      fill(this, h("p", { class: "notice" }, apology));
      return;
    }
    const zoomButton = (sign, name, factor) =>
      h("button", { type: "button", "aria-label": name, onclick: () => this.#zoom(factor) }, sign);
    fill(
      this,
      fill(this.#frame, this.#stage.canvas),
      h(
        "div",
        { class: "surface-bar" },
        h("p", null, t(GLUING[name])),
        h(
          "div",
          { role: "group", "aria-label": t("3D view") },
          this.#turnButton,
          this.#rollButton,
          zoomButton("−", t("Zoom out of the 3D view"), 1 / ZOOM_STEP),
          zoomButton("+", t("Zoom in on the 3D view"), ZOOM_STEP),
        ),
      ),
    );
    const holdIfAsked = ({ matches }) => matches && this.#hold();
    reducedMotion().addEventListener("change", holdIfAsked, this.#connection);
    this.#stage.show(this.#figures);
    this.#update();
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#stage.close();
    this.#stage = null;
  }

  /** @param {import("../boards/scene.js").Shape[]} figures What lies on the board's ground. */
  show(figures) {
    this.#figures = figures;
    this.#stage?.show(figures);
  }

  /**
   * Bring a point of the grid to the front. Once the view is on show, this also stops its turning.
   * @param {import("../boards/geometry.js").Point} point
   * @param {boolean} [isUpright] Whether a twisted sheet must have it the right way up.
   */
  face([x, y], isUpright = false) {
    const { rows, cols } = this.#board.surface;
    const isFirst = !this.#stage;
    const lie = this.#form.facing([x / cols, y / rows], this.#motion.goal, isUpright || isFirst);
    if (isFirst) return this.#motion.jump(lie);
    this.#motion.glide({ ...lie, ...this.#bestAngles() });
    this.#hold();
  }

  /** Start as the flat sheet and roll up, to show how the surface is made. */
  introduce() {
    if (!reducedMotion().matches) this.#motion.pose.rolled = 0;
  }

  #bestAngles() {
    const { yaw, pitch } = this.#motion.pose;
    return { yaw: nearest(0, yaw, 2 * Math.PI), pitch: nearest(0, pitch, 2 * Math.PI) };
  }

  #update() {
    const { isTurning, goal } = this.#motion;
    this.#turnButton.textContent = isTurning ? t("Pause") : t("Turn");
    this.#rollButton.textContent = goal.rolled ? t("Unroll") : t("Roll up");
    this.#stage.wake();
  }

  #hold() {
    this.#motion.isTurning = false;
    this.#update();
  }

  #toggleTurning() {
    this.#motion.isTurning = !this.#motion.isTurning;
    if (this.#motion.isTurning) this.#motion.glide({ rolled: 1 });
    this.#update();
  }

  #toggleRolled() {
    this.#motion.glide({ rolled: 1 - this.#motion.goal.rolled, zoom: 1, ...this.#bestAngles() });
    this.#hold();
  }

  #zoom(factor) {
    this.#motion.zoomBy(factor);
    this.#update();
  }

  #press(event) {
    const turn = (angle, sign) => () => {
      this.#motion.glide({ [angle]: this.#motion.goal[angle] + sign * KEY_TURN });
      this.#hold();
    };
    const act = {
      ArrowLeft: turn("yaw", -1),
      ArrowRight: turn("yaw", 1),
      ArrowUp: turn("pitch", -1),
      ArrowDown: turn("pitch", 1),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      " ": () => this.#toggleTurning(),
      Home: () => {
        this.#motion.glide({ zoom: 1, ...this.#bestAngles() });
        this.#hold();
      },
    }[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }

  #grab(event) {
    if (!event.isPrimary || event.button !== 0) return;
    this.#frame.setPointerCapture(event.pointerId);
    this.#dragged = event;
  }

  #drag(event) {
    if (this.#dragged?.pointerId !== event.pointerId) return;
    const { yaw, pitch, zoom } = this.#motion.pose;
    const perPixel = Math.PI / this.#frame.clientHeight / zoom;
    this.#motion.jump({
      yaw: yaw + (event.clientX - this.#dragged.clientX) * perPixel,
      pitch: pitch + (event.clientY - this.#dragged.clientY) * perPixel,
    });
    this.#dragged = event;
    this.#hold();
  }
}

customElements.define("surface-viewer", SurfaceViewer);
