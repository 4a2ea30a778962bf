// Handing a file to the browser, to save.

import { h } from "../dom.js";

const KEPT_MS = 600_000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  // Some browsers read the blob only once the user has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
