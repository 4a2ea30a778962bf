// What export/playable wrote into this page. Reading it also words the page in its language.

import { useCatalogue } from "../language.js";

/**
 * @typedef {object} Playable
 * @property {any} question As the API gives it.
 * @property {string} scheme Its mark scheme, scrambled.
 */

/** @returns {any} */
export function readContents() {
  const { messages, ...contents } = JSON.parse(document.getElementById("contents").textContent);
  useCatalogue(document.documentElement.lang, messages);
  return contents;
}
