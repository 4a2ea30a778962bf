// A parameter whose choices are little pictures, such as a tiling or a shape.

import { h } from "../dom.js";
import { choice } from "./fields.js";
import { sourceOf } from "./viewer.js";

const SHOWN_AT_FIRST = 5;

/**
 * @param {string} name
 * @param {any} schema Without a default, the first tile is "None".
 * @param {import("./offers.js").Entry} entry
 * @param {import("./draft.js").Draft} draft
 * @returns {import("./parameters.js").Parameter}
 */
export function tilesParameter(name, schema, { label, hint, choices }, draft) {
  const usual = schema.default ?? "";
  const possible = Object.keys(choices).filter((value) => schema.enum?.includes(value) ?? true);
  const values = usual === "" ? ["", ...possible] : possible;
  const chosen = () => [draft.get(name), usual, ...values].find((each) => values.includes(each));
  const options = values.map((value) => ({
    value,
    label: [iconOf(name, value, choices[value]?.picture), choices[value]?.label ?? "None"],
  }));
  const naming = { name, label, hint, look: "tiles" };
  const element = choice(naming, options, chosen(), (value) => draft.set(name, value));
  element.classList.add("pictured");
  if (values.length > SHOWN_AT_FIRST) shorten(element, values.indexOf(chosen()), possible.length);
  return { name, element, value: () => (chosen() === usual ? undefined : chosen()) };
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string | null} [picture] The surfaces have none, since the style sheet draws them.
 * @returns {HTMLElement}
 */
function iconOf(name, value, picture) {
  if (name === "surface") return h("span", { class: "surface-icon", "data-surface": value });
  const icon = h("span", { class: picture ? "tile-icon" : "tile-icon none" });
  if (picture) icon.style.maskImage = `url("${sourceOf(picture)}")`;
  return icon;
}

/**
 * Show one row of tiles, with the chosen one in it, and a button for the rest.
 * @param {HTMLElement} element
 * @param {number} chosen The place of the chosen tile.
 * @param {number} count
 */
function shorten(element, chosen, count) {
  const last = SHOWN_AT_FIRST - 1;
  const tiles = [...element.querySelectorAll(".choices label")];
  const rest = tiles.filter((_, place) => place >= last && place !== Math.max(last, chosen));
  for (const tile of rest) tile.hidden = true;
  const button = h("button", { type: "button", class: "quiet", onclick }, `Show all ${count}`);
  element.append(button);

  function onclick() {
    for (const tile of rest) tile.hidden = false;
    element.querySelector("input:checked").focus();
    button.remove();
  }
}
