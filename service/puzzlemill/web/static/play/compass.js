// The directions of the page, by which a player steers: their keys, names and buttons.

import { h } from "../dom.js";
import { t, tp } from "../language.js";

/**
 * @typedef {object} Bearing
 * @property {string} id The class of its button.
 * @property {() => string} name
 * @property {string[]} keys In lower case.
 * @property {number} angle
 */

/**
 * Clockwise from the right, an eighth of a turn apart.
 * @type {Bearing[]}
 */
export const COMPASS = [
  { id: "right", name: () => tp("way", "right"), keys: ["arrowright"] },
  { id: "down-right", name: () => tp("way", "down right"), keys: ["d", "pagedown"] },
  { id: "down", name: () => tp("way", "down"), keys: ["arrowdown", "s"] },
  { id: "down-left", name: () => tp("way", "down left"), keys: ["a", "end"] },
  { id: "left", name: () => tp("way", "left"), keys: ["arrowleft"] },
  { id: "up-left", name: () => tp("way", "up left"), keys: ["q", "home"] },
  { id: "up", name: () => tp("way", "up"), keys: ["arrowup", "w"] },
  { id: "up-right", name: () => tp("way", "up right"), keys: ["e", "pageup"] },
].map((bearing, place) => ({ ...bearing, angle: (place * Math.PI) / 4 }));

/**
 * A button for each bearing.
 * @param {Bearing[]} bearings
 * @param {(bearing: Bearing) => void} go
 * @returns {HTMLElement}
 */
export function padOf(bearings, go) {
  const buttons = bearings.map((bearing) =>
    h("button", {
      class: bearing.id,
      "aria-label": t("Move {way}", { way: bearing.name() }),
      onclick: () => go(bearing),
    }),
  );
  const look = bearings === COMPASS ? "pad compass" : "pad";
  return h("div", { class: look, role: "group", "aria-label": t("Moves") }, buttons);
}

/**
 * What a screen reader says of the ways that lead on.
 * @param {[Bearing, "door" | "tunnel" | "seam"][]} ways Each with what it goes through.
 * @returns {string}
 */
export function openWays(ways) {
  const names = ways.map(([bearing, passage]) => {
    const way = bearing.name();
    if (passage === "seam") return t("{way} over the seam", { way });
    return passage === "tunnel" ? t("{way} under a bridge", { way }) : way;
  });
  return names.length ? t("Open: {ways}.", { ways: names.join(tp("list", ", ")) }) : "";
}
