// Stepping from one puzzle to the next, in the filter and order that the user came from.

import { h } from "../dom.js";
import { addressIn, askAbout } from "./listing.js";
import { goInstead } from "./router.js";
import { number } from "./wording.js";

/**
 * A step takes the place of the last in the history, so that Back leads to the thumbnails.
 * @param {import("./listing.js").Listing} listing
 * @param {number} position
 * @returns {Promise<HTMLElement>}
 */
export async function neighbourLinks(listing, position) {
  const { previous, next, rank, matching } = await askAbout("neighbours", listing, { position });

  function link(label, id) {
    const common = { id: label.toLowerCase(), class: "button" };
    // At an end it stays focusable, so that the keyboard does not lose its place.
    if (!id) return h("a", { ...common, role: "link", tabindex: 0, "aria-disabled": true }, label);
    const href = addressIn("puzzle", listing, { id });

    function onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      goInstead(href, common.id);
    }

    return h("a", { ...common, href, onclick }, label);
  }

  const among = `${number(matching)}${listing.where.length ? " matching" : ""}`;
  const place = rank ? `${number(rank)} of ${among}` : `Not among the ${among}`;
  return h(
    "nav",
    { class: "row neighbours", "aria-label": "Puzzles" },
    link("Previous", previous),
    h("span", { class: "muted" }, place),
    link("Next", next),
  );
}
