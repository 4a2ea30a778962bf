// The canvas of the 3D view. It draws only while something changes and someone can see it.

import { darkScheme } from "../boards/scene.js";
import { h } from "../dom.js";
import { cellSize, framing, inView, meshOf, patchesOf } from "./mesh.js";
import { Renderer } from "./renderer.js";
import { Skin } from "./skin.js";

// Slow turning looks smooth at this rate, which halves its cost.
const TURNING_FRAME_SECONDS = 1 / 32;
const LONGEST_FRAME_SECONDS = 0.25;

export class Stage {
  #board;
  #form;
  #motion;
  #renderer;
  #skin = null;
  #figures = [];
  #isDressed = false;
  #isInSight = false;
  #request = 0;
  #lastTime = null;
  #observers;
  #open = new AbortController();

  canvas = h("canvas");

  /**
   * @param {object} board A maze, snake or crossword.
   * @param {import("./forms.js").Form} form
   * @param {import("./motion.js").Motion} motion
   */
  constructor(board, form, motion) {
    this.#board = board;
    this.#form = form;
    this.#motion = motion;
    this.#renderer = Renderer.on(this.canvas);
    const { signal } = this.#open;
    const restore = () => {
      this.#renderer = Renderer.on(this.canvas);
      this.#reclothe();
    };
    darkScheme.addEventListener("change", () => this.#reclothe(), { signal });
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    this.canvas.addEventListener("webglcontextrestored", restore, { signal });
    this.#observers = [
      new ResizeObserver(() => this.wake()),
      new IntersectionObserver((entries) => {
        this.#isInSight = entries.at(-1).isIntersecting;
        this.wake();
      }),
    ];
    for (const observer of this.#observers) observer.observe(this.canvas);
  }

  get canDraw() {
    return this.#renderer !== null;
  }

  /** @param {import("../boards/scene.js").Shape[]} figures */
  show(figures) {
    this.#figures = figures;
    this.#isDressed = false;
    this.wake();
  }

  /** Draw a frame, and go on for as long as the view moves. A hidden tab is given no frames. */
  wake() {
    if (this.#request || !this.#isInSight || !this.canDraw) return;
    this.#request = requestAnimationFrame((time) => this.#frame(time / 1000));
  }

  close() {
    this.#open.abort();
    for (const observer of this.#observers) observer.disconnect();
    cancelAnimationFrame(this.#request);
    this.#renderer?.release();
    this.#renderer = this.#skin = null;
  }

  #reclothe() {
    this.#skin = null;
    this.show(this.#figures);
  }

  #frame(time) {
    const motion = this.#motion;
    const seconds = this.#lastTime === null ? TURNING_FRAME_SECONDS : time - this.#lastTime;
    this.#request = 0;
    if (!motion.isTurning || motion.isGliding || seconds >= TURNING_FRAME_SECONDS) {
      this.#lastTime = time;
      motion.advance(Math.min(seconds, LONGEST_FRAME_SECONDS));
      this.#draw();
    }
    if (motion.isGliding || (motion.isTurning && motion.pose.rolled === 1)) this.wake();
    else this.#lastTime = null;
  }

  #draw() {
    const { canvas } = this;
    const [form, { surface }, { pose }] = [this.#form, this.#board, this.#motion];
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * density)),
    );
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (!this.#isDressed) this.#dress();
    const sheet = inView(form, pose);
    const mesh = meshOf(sheet, form.isTube ? 48 : 20);
    const focus = inView(form, { ...pose, along: form.front, around: 0 })(form.front)(pose.across);
    this.#renderer.draw(
      mesh,
      patchesOf(sheet, surface, this.#skin.labels),
      framing(mesh.outline, width / height, pose.zoom, focus),
    );
  }

  #dress() {
    if (!this.#skin) {
      const { front } = this.#form;
      const glued = this.#form.sheet({ along: front, around: 0, rolled: 1 });
      const [wide, high] = cellSize(glued, front, 0.5, this.#board.surface);
      this.#skin = new Skin(this.#board, wide / high);
    }
    this.#skin.dress(this.#figures);
    this.#renderer.wear(this.#skin);
    this.#isDressed = true;
  }
}
