// Keeping a view up to date.

import { fill, h } from "../dom.js";
import { notice } from "./parts.js";

const RETRY_MS = 2000;

/**
 * Ask again and again, one request at a time, through any outage.
 * @template T
 * @param {AbortSignal} signal Ends it.
 * @param {number} delay Milliseconds until the first request.
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => number | null} take Gives the next delay, or null to stop.
 * @returns {{element: HTMLElement, now: () => void}} The element tells of an outage. `now` asks at
 *   once, and drops the answer to any earlier request.
 */
export function poll(signal, delay, ask, take) {
  const element = h("div", { class: "outage", role: "status" });
  let timer = setTimeout(now, delay);
  let requests = 0;

  async function now() {
    clearTimeout(timer);
    if (signal.aborted) return;
    const turn = ++requests;
    const { answer, error } = await ask().then(
      (answer) => ({ answer }),
      (error) => ({ error }),
    );
    if (turn !== requests || signal.aborted) return;
    const text = error ? `${error.message} Trying again…` : "";
    if (element.textContent !== text) fill(element, error && notice("warning", text));
    const next = error ? RETRY_MS : take(answer);
    if (next !== null) timer = setTimeout(now, next);
  }

  return { element, now };
}
