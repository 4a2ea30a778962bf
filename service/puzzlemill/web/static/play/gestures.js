// Taps, swipes and tracing on a board. A finger that starts on the player traces, and one that
// starts elsewhere swipes. The mouse taps as it goes down, and then traces.

const SWIPE_PIXELS = 20;
/** A tap wobbles by less than this. */
const STILL_PIXELS = 8;
/** A swipe ends at least this share of its length from where it began. */
const STRAIGHTNESS = 0.8;

/**
 * @param {HTMLElement} element
 * @param {object} acts
 * @param {import("./tracing.js").Tracer} acts.tracer
 * @param {(event: PointerEvent) => void} acts.tap A tap or a click.
 * @param {(pixels: number[]) => void} acts.swipe How far it went, right and down.
 * @param {() => void} acts.stray A finger wound about, but did not start on the player.
 */
export function onGestures(element, { tracer, tap, swipe, stray }) {
  let stroke = null;
  const end = () => {
    if (stroke?.isTracing) tracer.end();
    stroke = null;
  };
  element.addEventListener("pointerdown", (event) => {
    end();
    // A second finger makes it a pinch.
    if (!event.isPrimary || event.button !== 0) return;
    const isMouse = event.pointerType === "mouse";
    const isTracing = isMouse || tracer.isOnPlayer(event);
    stroke = { first: event, last: event, length: 0, isMouse, isTracing };
    element.setPointerCapture(event.pointerId);
    if (isTracing) tracer.begin(event);
    if (isMouse) tap(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (stroke?.first.pointerId !== event.pointerId) return;
    // A busy page is sent several movements as one event, which would cut their corners.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) {
      stroke.length += Math.hypot(...between(stroke.last, sample));
      stroke.last = sample;
      if (stroke.isTracing && stroke.length >= STILL_PIXELS) tracer.follow(sample);
    }
  });
  // Left to itself, a browser takes a swipe for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  });
  element.addEventListener("pointerup", (event) => {
    if (stroke && !stroke.isMouse && !(stroke.isTracing && tracer.hasLed)) {
      const pixels = between(stroke.first, event);
      const span = Math.hypot(...pixels);
      if (Math.max(span, stroke.length) < SWIPE_PIXELS) tap(event);
      else if (span >= STRAIGHTNESS * stroke.length) swipe(pixels);
      else if (!stroke.isTracing) stray();
    }
    end();
  });
  element.addEventListener("pointercancel", end);
}

const between = (from, to) => [to.clientX - from.clientX, to.clientY - from.clientY];
