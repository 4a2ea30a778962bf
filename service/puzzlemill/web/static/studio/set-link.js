// A set's link and its QR code, to copy, to save, or to show to a whole room.

import { brokenOff, send } from "../api.js";
import { fill, h } from "../dom.js";
import { copyable } from "./copying.js";
import { actionButton, notice, openDialog } from "./parts.js";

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
export const setsPath = (bank) => `/banks/${encodeURIComponent(bank)}/sets`;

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
    const url = URL.createObjectURL(await response.blob().catch(brokenOff));
    signal.addEventListener("abort", () => URL.revokeObjectURL(url));
    fill(outcome);
    return url;
  }

  const save = () =>
    fetchCode("png").then(
      (href) => h("a", { href, download: `${set.title || `set-${set.id}`}.png` }).click(),
      apologise,
    );
  const enlarge = () => fetchCode("svg").then((src) => showLarge(set, src, signal), apologise);
  fetchCode("svg").then((src) => Object.assign(code, { src, hidden: false }), apologise);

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
        actionButton("Save the QR code", save),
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
