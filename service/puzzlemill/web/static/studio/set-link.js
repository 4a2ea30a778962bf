// A set's link and its QR code, to copy, to save, or to show to a whole room.

import { brokenOff, send } from "../api.js";
import { fill, h } from "../dom.js";
import { pathOf } from "./banks.js";
import { copyable } from "./copying.js";
import { actionButton, notice, openDialog } from "./parts.js";
import { save } from "./saving.js";
import { sourceOf } from "./viewer.js";
import { counted } from "./wording.js";

/**
 * @typedef {object} PuzzleSet As the API gives it.
 * @property {string} id
 * @property {string} bank
 * @property {string} title
 * @property {string | null} link
 * @property {number[]} positions
 * @property {number} retired
 * @property {boolean} hints
 * @property {boolean} answers
 * @property {string} created
 * @property {string | null} withdrawn
 * @property {string[]} warnings
 */

/** Where the studio is, with any prefix that a proxy hides from the server. */
export const SITE = new URL("../..", import.meta.url).href;

/** @type {(bank: string) => string} */
export const setsPath = (bank) => `${pathOf(bank)}/sets`;

/**
 * Such as "12 puzzles, with hints".
 * @param {PuzzleSet} set
 * @returns {string}
 */
export function contentsOf({ positions, hints, answers }) {
  const help = [hints && "hints", answers && "answers"].filter(Boolean).join(" and ");
  return `${counted(positions.length, "puzzle")}, with ${help || "no hints or answers"}`;
}

/**
 * @param {PuzzleSet} set One that has a link.
 * @param {AbortSignal} signal Aborted once the panel is no longer shown.
 * @returns {HTMLElement}
 */
export function linkPanel(set, signal) {
  const code = h("img", { class: "qr", alt: "The link as a QR code", hidden: true });
  const outcome = h("div", { role: "status" });
  const apologise = (error) => fill(outcome, notice("bad", `No QR code came. ${error.message}`));

  /** An address of the picture's own could not carry the token. */
  async function fetchCode(format) {
    const response = await send(`${setsPath(set.bank)}/${set.id}/qr.${format}`, { site: SITE });
    const picture = await response.blob().catch(brokenOff);
    fill(outcome);
    return picture;
  }

  const drawCode = async () => sourceOf(await (await fetchCode("svg")).text());
  const fileName = `${set.title || `set-${set.id}`}.png`;
  const saveCode = () => fetchCode("png").then((file) => save(file, fileName), apologise);
  const enlarge = () => drawCode().then((src) => showLarge(set, src, signal), apologise);
  drawCode().then((src) => Object.assign(code, { src, hidden: false }), apologise);

  return h(
    "div",
    { class: "set-link" },
    h("div", { class: "qr-place" }, code),
    h(
      "div",
      { class: "stack tight" },
      copyable({ name: "link", label: "Link" }, h("input", { readonly: true, value: set.link })),
      h(
        "div",
        { class: "row" },
        actionButton("Show large", enlarge),
        actionButton("Save the code", saveCode),
        h("a", { class: "button", href: set.link, target: "_blank", rel: "noreferrer" }, "Open"),
      ),
      outcome,
    ),
  );
}

function showLarge({ title, link }, src, signal) {
  const form = h(
    "form",
    { class: "stack tight projected", method: "dialog" },
    h("img", { class: "qr", src, alt: "The link as a QR code" }),
    h("code", {}, link),
    h("button", {}, "Close"),
  );
  return openDialog(title || "Scan to play", form, signal);
}
