// Taps, swipes and the mouse on a board.

import { DOWN, LEFT, RIGHT, UP } from "../boards/geometry.js";

const SWIPE_PIXELS = 20;

/**
 * @param {HTMLElement} element
 * @param {object} acts
 * @param {(event: PointerEvent) => void} acts.tap A tap or a click.
 * @param {(event: PointerEvent) => void} acts.trace The mouse moved with its button down.
 * @param {(direction: number, pixels: number[]) => void} acts.swipe
 */
export function onGestures(element, { tap, trace, swipe }) {
  let pressed = null;
  element.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    pressed = event.isPrimary && event.button === 0 ? event : null;
    if (pressed?.pointerType === "mouse") tap(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (pressed?.pointerType === "mouse" && event.buttons === 1) trace(event);
  });
  // Left to itself, a browser takes a swipe for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  });
  element.addEventListener("pointerup", (event) => {
    if (pressed && pressed.pointerType !== "mouse") {
      const [right, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
      if (Math.hypot(right, down) < SWIPE_PIXELS) tap(event);
      else if (Math.abs(right) > Math.abs(down)) swipe(right > 0 ? RIGHT : LEFT, [right, down]);
      else swipe(down > 0 ? DOWN : UP, [right, down]);
    }
    pressed = null;
  });
}
