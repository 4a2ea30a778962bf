// The controls that move through a bank.

import { fill, h } from "../dom.js";
import { field, numberBox, numberIn, showError } from "./fields.js";
import { addressIn } from "./listing.js";
import { go } from "./router.js";
import { number } from "./wording.js";

/**
 * @param {import("./listing.js").Listing} listing
 * @returns {{element: HTMLElement, summary: HTMLElement, update: (page: any, size: number) => void}}
 */
export function pager(listing) {
  const failure = h("div", { role: "alert" });
  const [summary, place] = [h("p", { class: "muted" }), h("span", { class: "muted" })];
  let [page, pages, size] = [1, 1, 0];

  const turnTo = (page) => go(addressIn("browse", listing, { page }), "results");
  const turner = (label, find) => h("button", { onclick: () => turnTo(find()) }, label);
  const earlier = [turner("First", () => 1), turner("Previous", () => page - 1)];
  const later = [turner("Next", () => page + 1), turner("Last", () => pages)];

  const position = numberBox({ size: 9 });
  const jump = h(
    "form",
    { class: "jump", onsubmit: jumpTo },
    field({ name: "position", label: "Go to number" }, position, h("button", {}, "Go")),
  );

  function jumpTo(event) {
    event.preventDefault();
    const wanted = numberIn(position.value);
    const isInBank = Number.isInteger(wanted) && wanted >= 1 && wanted <= size;
    if (isInBank) return go(addressIn("browse", listing, { at: wanted }));
    const message = `Give a number from 1 to ${number(size)}.`;
    fill(failure, h("span", { class: "visually-hidden" }, message));
    showError(jump, { field: "position", message }).focus();
  }

  const element = h(
    "nav",
    { class: "pager row spread", "aria-label": "Pages" },
    h("div", { class: "row" }, earlier, later, place),
    jump,
    failure,
  );

  function update(fresh, bankSize) {
    [page, pages, size] = [fresh.page, fresh.pages, bankSize];
    for (const button of earlier) button.disabled = page === 1;
    for (const button of later) button.disabled = page === pages;
    summary.textContent = place.textContent = `Page ${number(page)} of ${number(pages)}`;
    summary.hidden = fresh.matching === 0;
    element.hidden = pages === 1;
  }

  return { element, summary, update };
}
