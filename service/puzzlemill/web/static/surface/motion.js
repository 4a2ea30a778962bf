// How the 3D view moves: its pose glides towards a goal, and drifts on while it is turning.

import { clamp } from "./forms.js";

const LAP_SECONDS = 26;
const SWAY = 0.4;
const SWAY_SECONDS = 17;
const ROLL_SECONDS = 4;
const GLIDE_SECONDS = 0.16;
const MOST_ZOOM = 8;
const ARRIVED = 5e-4;

/** A new query each time, since Chromium drops the change event of one that a frame has read. */
export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  #swayed = 0;

  isTurning = !reducedMotion().matches;

  /** @param {number} along */
  constructor(along) {
    /** `yaw` and `pitch` start from the best view. Zooming closes in on `across`, a `v`. */
    this.pose = { along, around: 0, rolled: 1, yaw: 0, pitch: 0, zoom: 1, across: 0.5 };
    this.goal = { ...this.pose };
  }

  get isGliding() {
    return Object.keys(this.goal).some((name) => this.pose[name] !== this.goal[name]);
  }

  /** Change the pose at once. */
  jump(changes) {
    Object.assign(this.pose, changes);
    Object.assign(this.goal, changes);
  }

  glide(changes) {
    Object.assign(this.goal, changes);
  }

  zoomBy(factor) {
    this.goal.zoom = clamp(this.goal.zoom * factor, 1, MOST_ZOOM);
  }

  /** Let some time pass. */
  advance(seconds) {
    const { pose, goal } = this;
    const isAbrupt = reducedMotion().matches;
    if (this.isTurning && pose.rolled === 1) {
      const sway = () => SWAY * Math.sin((2 * Math.PI * this.#swayed) / SWAY_SECONDS);
      const before = sway();
      this.#swayed += seconds;
      for (const each of [pose, goal]) {
        each.along += seconds / LAP_SECONDS / pose.zoom;
        each.yaw += sway() - before;
      }
    }
    for (const name of Object.keys(goal)) {
      const left = goal[name] - pose[name];
      const step =
        name === "rolled"
          ? clamp(left, -seconds / ROLL_SECONDS, seconds / ROLL_SECONDS)
          : left * (1 - Math.exp(-seconds / GLIDE_SECONDS));
      const hasArrived = isAbrupt || Math.abs(left - step) < ARRIVED;
      pose[name] = hasArrived ? goal[name] : pose[name] + step;
    }
  }
}
