// The controls that move through a bank.

import { fill, h } from "../dom.js";
import { field, numberBox, numberIn, showError } from "./fields.js";
import { cursorEndingAt } from "./paging.js";
import { actionButton, notice } from "./parts.js";
import { address, go } from "./router.js";
import { number } from "./wording.js";

/**
 * @param {import("./paging.js").Selection} selection
 * @param {number} after The cursor of the page that is shown.
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, update: (page: any, size: number, matching: number) => void}}
 */
export function pager(selection, after, signal) {
  const failure = h("div", { role: "alert" });
  let [last, size] = [after, 0];

  const turnTo = (cursor) => go(address("browse", { ...selection, after: cursor }), "results");
  const turner = (label, find) =>
    actionButton(label, async () => {
      try {
        const cursor = await find();
        if (!signal.aborted) turnTo(cursor);
      } catch (error) {
        fill(failure, notice("bad", error.message));
      }
    });
  const earlier = [
    turner("First", () => 0),
    turner("Previous", () => cursorEndingAt(selection, Math.min(after, size))),
  ];
  const later = [turner("Next", () => last), turner("Last", () => cursorEndingAt(selection, size))];
  for (const button of earlier) button.disabled = after === 0;

  const position = numberBox({ size: 9 });
  const jump = h(
    "form",
    { class: "jump", onsubmit: jumpTo },
    field({ name: "position", label: "Go to number" }, position, h("button", {}, "Go")),
  );

  function jumpTo(event) {
    event.preventDefault();
    const wanted = numberIn(position.value);
    if (Number.isInteger(wanted) && wanted >= 1 && wanted <= size) return turnTo(wanted - 1);
    const message = `Give a number from 1 to ${number(size)}.`;
    fill(failure, h("span", { class: "visually-hidden" }, message));
    showError(jump, { field: "position", message }).focus();
  }

  const element = h(
    "nav",
    { class: "pager row spread", "aria-label": "Pages" },
    h("div", { class: "row" }, earlier, later),
    jump,
    failure,
  );

  function update({ puzzles, following }, bankSize, matching) {
    [last, size] = [puzzles.at(-1)?.position, bankSize];
    for (const button of later) button.disabled = following === null;
    element.hidden = following === null && puzzles.length >= matching;
  }

  return { element, update };
}
